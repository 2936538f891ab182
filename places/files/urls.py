from django.urls import path

from places.files import views

urlpatterns = [
    path("map-files/", views.upload, name="import-place"),
    path("map-files/<slug:key>/", views.preview, name="preview-place"),
    path("map-files/<slug:key>/picture/", views.preview_picture, name="preview-picture"),
    path("map-files/<slug:key>/discard/", views.discard, name="discard-preview"),
    path("places/<slug:key>/export/", views.export, name="export-place"),
]
