from django.contrib import admin
from django.urls import include, path

from guidepost import views

admin.site.site_header = admin.site.site_title = "Guidepost admin"

urlpatterns = [
    path("", include("campaigns.urls")),
    path("campaigns/<int:campaign_id>/", include("characters.urls")),
    path("", include("combat.urls")),
    path("campaigns/<int:campaign_id>/", include("journal.urls")),
    path("healthz", views.health, name="health"),
    path("setup/<str:token>/", views.first_admin, name="first-admin"),
    path("demo/<str:token>/", views.demo_sign_in, name="demo-sign-in"),
    path("admin/", admin.site.urls),
]
