from django.urls import include, path

from combat import views
from combat.forecast import views as forecasts

in_a_campaign = [
    path("", views.fights, name="fights"),
    path("<slug:key>/", views.fight, name="fight"),
    path("<slug:key>/forecast/", forecasts.forecast, name="forecast"),
    path("<slug:key>/forecast/sample/", forecasts.sample, name="sample-fight"),
    path("<slug:key>/notes/", views.notes, name="fight-notes"),
    path("<slug:key>/upload/", views.upload_picture, name="upload-picture"),
    path("<slug:key>/picture/<slug:name>.webp", views.picture, name="picture"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/fights/", include(in_a_campaign)),
    path("", include("combat.homebrew.urls")),
    path("screen/<slug:token>/", views.screen, name="screen"),
    path("screen/<slug:token>/picture/<slug:name>.webp", views.screen_picture, name="screen-picture"),
]
