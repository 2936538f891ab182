from django.urls import path

from characters import rosters, views

urlpatterns = [
    path("heroes/new/", views.build, name="build"),
    path("heroes/roster/", rosters.roster, name="roster"),
    path("heroes/ready/", views.ready_hero, name="ready-hero"),
    path("heroes/<slug:key>/", views.sheet, name="hero"),
    path("heroes/<slug:key>/notes/", views.notes, name="notes"),
    path("heroes/<slug:key>/claim/", views.claim, name="claim"),
    path("heroes/<slug:key>/player/", views.hand_over, name="hand-over"),
]
