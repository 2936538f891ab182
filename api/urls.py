from django.urls import include, path

from api import openapi, tokens
from api.v1.addresses import ADDRESSES

urlpatterns = [
    path("account/tokens/", tokens.tokens, name="api-tokens"),
    path("account/tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke-api-token"),
    path("api/v1/openapi.json", openapi.schema, name="api-schema"),
    path("api/v1/", include([each.pattern for each in ADDRESSES])),
]
