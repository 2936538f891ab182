from campaigns.models import Campaign, Channel, Topic

ADDRESS = "https://hooks.invalid/api/webhooks/123456789012345678/" + "s3cret-T0ken_" * 5


def connect(campaign, *topics, address=ADDRESS):
    """With every topic, unless some are named. No server allows the usual address, so nothing is sent."""
    Channel.objects.create(campaign=campaign, address=address)
    Campaign.objects.filter(pk=campaign.pk).update(discord="on", discord_topics=" ".join(topics or Topic))
    campaign.refresh_from_db()


def waiting(campaign):
    return list(campaign.posts.filter(state="waiting").order_by("id").values_list("text", flat=True))
