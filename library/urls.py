from django.urls import include, path

from library.search.views import search
from library.views import campaigns, deleted, generator, heroes, homebrew, onward, packs, powers, starting

in_a_campaign = [
    path("homebrew/", homebrew.index, name="homebrew"),
    path("homebrew/picture/<slug:name>.webp", homebrew.portrait, name="bestiary-portrait"),
    path("homebrew/<slug:kind>/new/", homebrew.edit, name="new-homebrew"),
    path("homebrew/<slug:kind>/<slug:key>/edit/", homebrew.edit, name="edit-homebrew"),
    path("homebrew/foe/<slug:entry>/power/", powers.edit, name="edit-power"),
    path("fights/<slug:key>/foes/<slug:foe>/power/", powers.edit, name="edit-foes-power"),
    path("fights/<slug:key>/clone/", homebrew.clone, name="clone-fight"),
    path("packs/", packs.index, name="packs"),
    path("packs/make/", packs.make, name="make-pack"),
    path("packs/install/<slug:source>/", packs.install, name="install-pack"),
    path("packs/<slug:key>/", packs.show, name="pack"),
    path("packs/<slug:key>/undo/", packs.take_back, {"whole": False}, name="undo-pack"),
    path("packs/<slug:key>/remove/", packs.take_back, {"whole": True}, name="remove-pack"),
    path("data/", campaigns.index, name="data"),
    path("data/campaign.zip", campaigns.export_campaign, name="export-campaign"),
    path("data/ledger.csv", campaigns.ledger, name="export-ledger"),
    path("data/rolls.csv", campaigns.rolls, name="export-rolls"),
    path("data/hero/", heroes.import_hero, name="import-hero"),
    path("heroes/<slug:key>/hero.json", heroes.export_hero, name="export-hero"),
    path("heroes/<slug:key>/copy/", heroes.copy_hero, name="copy-hero"),
    path("adventure/", generator.make, name="make-adventure"),
    path("adventure/next/", onward.next_adventure, name="next-adventure"),
    path("places/<slug:key>/stock/", generator.stock, name="stock-place"),
    path("places/<slug:key>/areas/<int:number>/roll/", generator.roll, name="roll-area"),
    path("search/", search, name="search"),
    path("bin/", deleted.show_bin, name="bin"),
    path("delete/", deleted.delete_campaign, name="delete-campaign"),
    path("restore/", deleted.restore_campaign, name="restore-campaign"),
]

urlpatterns = [
    path("campaigns/new/", starting.create, name="new-campaign"),
    path("campaigns/import/", campaigns.import_campaign, name="import-campaign"),
    path("campaigns/<int:campaign_id>/", include(in_a_campaign)),
    path("seat/<slug:token>/", campaigns.claim_seat, name="claim-seat"),
]
