from django.urls import path

from characters import paper, portraits, rosters, views

urlpatterns = [
    path("heroes/new/", views.build, name="build"),
    path("heroes/roster/", rosters.roster, name="roster"),
    path("heroes/ready/", views.ready_hero, name="ready-hero"),
    path("heroes/<slug:key>/", views.sheet, name="hero"),
    path("heroes/<slug:key>/notes/", views.notes, name="notes"),
    path("heroes/<slug:key>/claim/", views.claim, name="claim"),
    path("heroes/<slug:key>/player/", views.hand_over, name="hand-over"),
    path("heroes/<slug:key>/portrait/", portraits.upload, name="upload-portrait"),
    path("portraits/<slug:name>.webp", portraits.portrait, name="hero-portrait"),
    path("print/heroes/<slug:key>/", paper.hero, name="print-hero"),
    path("print/blank/", paper.blank, name="print-blank"),
    path("print/party/", paper.party, name="print-party"),
    path("print/roster/", paper.roster, name="print-roster"),
]
