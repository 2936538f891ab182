from django.urls import include, path

from combat import paper, table, views
from combat.forecast import adventure
from combat.forecast import views as forecasts
from places import pictures
from places.views import notes

in_a_campaign = [
    path("", views.fights, name="fights"),
    path("<slug:key>/", table.fight, name="fight"),
    path("<slug:key>/forecast/", forecasts.forecast, name="forecast"),
    path("<slug:key>/forecast/sample/", forecasts.sample, name="sample-fight"),
    path("<slug:key>/notes/", notes, name="fight-notes"),
    path("<slug:key>/upload/", pictures.upload, name="upload-picture"),
    path("<slug:key>/picture/<slug:name>.webp", pictures.at_table, name="picture"),
    path("<slug:key>/picture/<slug:name>/<slug:code>.webp", pictures.patch_at_table, name="patch"),
    # A token is drawn once for every page that shows it, so its portrait has a relative address.
    path("<slug:key>/portrait/<slug:name>.webp", pictures.at_table, name="portrait"),
]

on_paper = [
    path("", paper.encounter, name="print-encounter"),
    path("portrait/<slug:name>.webp", pictures.at_table, name="print-portrait"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/fights/", include(in_a_campaign)),
    path("campaigns/<int:campaign_id>/print/encounters/<slug:key>/", include(on_paper)),
    path(
        "campaigns/<int:campaign_id>/places/<slug:key>/forecast/",
        adventure.forecast,
        name="forecast-adventure",
    ),
    path("screen/<slug:token>/", table.screen, name="screen"),
    path("screen/<slug:token>/picture/<slug:name>.webp", pictures.on_screen, name="screen-picture"),
    path(
        "screen/<slug:token>/picture/<slug:name>/<slug:code>.webp",
        pictures.patch_on_screen,
        name="screen-patch",
    ),
    path("screen/<slug:token>/portrait/<slug:name>.webp", pictures.on_screen, name="screen-portrait"),
]
