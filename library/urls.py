from django.urls import include, path

from library import homebrew

in_a_campaign = [
    path("homebrew/", homebrew.index, name="homebrew"),
    path("homebrew/picture/<slug:name>.webp", homebrew.portrait, name="bestiary-portrait"),
    path("homebrew/<slug:kind>/new/", homebrew.edit, name="new-homebrew"),
    path("homebrew/<slug:kind>/<slug:key>/edit/", homebrew.edit, name="edit-homebrew"),
    path("fights/<slug:key>/clone/", homebrew.clone, name="clone-fight"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/", include(in_a_campaign)),
]
