from django.urls import path

from combat.homebrew import portraits
from paper import views

urlpatterns = [
    path("print/", views.hub, name="print"),
    path("print/heroes/<slug:key>/", views.hero, name="print-hero"),
    path("print/blank/", views.blank, name="print-blank"),
    path("print/party/", views.party, name="print-party"),
    path("print/roster/", views.roster, name="print-roster"),
    path("print/encounters/<slug:key>/", views.encounter, name="print-encounter"),
    # A token's portrait has a relative address.
    path("print/encounters/<slug:key>/portrait/<slug:name>.webp", portraits.in_fight, name="print-portrait"),
    path("print/rules/", views.rules, name="print-rules"),
]
