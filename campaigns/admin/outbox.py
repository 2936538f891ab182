"""What waits to be sent. No page here shows a webhook's address."""

from django.contrib import admin

from campaigns.admin.base import GoesWithItsOwner, ReadOnlyAdmin, by_person
from campaigns.models import Channel, Letter, Post


@admin.register(Channel)
class ChannelAdmin(ReadOnlyAdmin):
    list_display = fields = ("campaign", "due", "attempts", "failure", "dropped")
    list_filter = ("campaign__discord",)
    search_fields = ("campaign__name",)


@admin.register(Post)
class PostAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "campaign", "topic", "state", "created")
    list_filter = ("state", "topic")
    search_fields = ("campaign__name", "text")


@admin.register(Letter)
class LetterAdmin(GoesWithItsOwner):
    list_display = ("__str__", "member", "attempts", "due")
    list_filter = ("created",)
    list_select_related = ("member__user",)
    search_fields = ("member__campaign__name", *by_person("member__user"))
