from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from guidepost import errors, playing, views
from guidepost.gate import views as gate

homebrew_rules = RedirectView.as_view(url="/admin/combat/homebrewrule/%(rest)s", query_string=True)

handler404 = errors.not_found
handler500 = errors.server_error

urlpatterns = [
    path("", include("combat.urls")),  # first, as most requests are for a fight's page
    path("", include("places.urls")),
    path("", include("campaigns.urls")),
    path("campaigns/<int:campaign_id>/", include("characters.urls")),
    path("campaigns/<int:campaign_id>/", include("journal.urls")),
    path("", include("journal.showing.urls")),
    path("", include("library.urls")),
    path("", include("api.urls")),
    path("play/", playing.play_now, name="play-now"),
    path("sign-up/", gate.sign_up, name="sign-up"),
    path("invited/<slug:token>/", gate.invited, name="invited"),
    path("healthz", views.health, name="health"),
    path("setup/<str:token>/", views.first_admin, name="first-admin"),
    path("demo/<str:token>/", views.demo_sign_in, name="demo-sign-in"),
    re_path("^admin/combat/brew/(?P<rest>.*)", homebrew_rules, name="homebrew-bookmark"),
    path("admin/", admin.site.urls),
]
