from django.urls import include, path

from places import paper, pictures, pointing, table, views

in_a_campaign = [
    path("", views.places, name="places"),
    path("<slug:key>/", table.place, name="place"),
    path("<slug:key>/notes/", views.notes, name="place-notes"),
    path("<slug:key>/exit/", views.take_exit, name="take-exit"),
    # A token's portrait has a relative address, as in a fight.
    path("<slug:key>/portrait/<slug:name>.webp", pictures.at_table, name="place-portrait"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/places/", include(in_a_campaign)),
    path("campaigns/<int:campaign_id>/print/places/<slug:key>/", paper.place, name="print-place"),
    path("campaigns/<int:campaign_id>/point/<slug:key>/", pointing.point, name="point"),
    path("campaigns/<int:campaign_id>/pings/", pointing.recent, name="pings"),
    path("screen/<slug:token>/pings/", pointing.recent_on_screen, name="screen-pings"),
    path("campaigns/<int:campaign_id>/", include("places.files.urls")),
]
