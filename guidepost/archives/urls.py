from django.urls import include, path

from guidepost.archives import views

in_a_campaign = [
    path("data/", views.index, name="data"),
    path("data/campaign.zip", views.export_campaign, name="export-campaign"),
    path("data/ledger.csv", views.ledger, name="export-ledger"),
    path("data/rolls.csv", views.rolls, name="export-rolls"),
    path("data/hero/", views.import_hero, name="import-hero"),
    path("heroes/<slug:key>/hero.json", views.export_hero, name="export-hero"),
    path("heroes/<slug:key>/copy/", views.copy_hero, name="copy-hero"),
    path("bin/", views.show_bin, name="bin"),
    path("delete/", views.delete_campaign, name="delete-campaign"),
    path("restore/", views.restore_campaign, name="restore-campaign"),
]

urlpatterns = [
    path("campaigns/import/", views.import_campaign, name="import-campaign"),
    path("campaigns/<int:campaign_id>/", include(in_a_campaign)),
    path("seat/<slug:token>/", views.claim_seat, name="claim-seat"),
]
