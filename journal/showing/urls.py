from django.urls import include, path

from journal.showing import cards, choosing

in_a_campaign = [
    path("", cards.at_seat, name="showing"),
    path("page/<slug:key>/", choosing.page, name="show-page-now"),
    path("place/<slug:key>/<int:number>/", choosing.area, name="show-area-now"),
    path("<slug:key>/take-down/", choosing.take_down, name="take-down"),
    path("<slug:key>/<slug:name>.webp", cards.picture, name="shown-picture"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/showing/", include(in_a_campaign)),
    path("screen/<slug:token>/showing/", cards.on_screen, name="screen-showing"),
    path(
        "screen/<slug:token>/showing/<slug:key>/<slug:name>.webp",
        cards.picture_on_screen,
        name="screen-shown-picture",
    ),
]
