from django.urls import include, path

from combat.homebrew import portraits, views

in_a_campaign = [
    path("homebrew/", views.index, name="homebrew"),
    path("homebrew/picture/<slug:name>.webp", portraits.in_bestiary, name="bestiary-portrait"),
    path("homebrew/<slug:kind>/new/", views.edit, name="new-homebrew"),
    path("homebrew/<slug:kind>/<slug:key>/edit/", views.edit, name="edit-homebrew"),
    path("fights/<slug:key>/clone/", views.clone, name="clone-fight"),
    path("fights/<slug:key>/portrait/<slug:name>.webp", portraits.in_fight, name="portrait"),
]

# A token is drawn once for the players and the shared screen, so its portrait has a relative address.
urlpatterns = [
    path("campaigns/<int:campaign_id>/", include(in_a_campaign)),
    path("screen/<slug:token>/portrait/<slug:name>.webp", portraits.on_screen, name="screen-portrait"),
]
