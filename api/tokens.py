"""The account's page on which tokens are made and revoked."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from api.models import MOST_TOKENS, Token
from campaigns.accounts.views import current_user
from campaigns.forms.plainwords import PlainWords
from campaigns.forms.prefilled import held
from campaigns.models import User


class TokenForm(PlainWords, forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ("name", "read_only")
        labels = {"name": "What it is for", "read_only": "Read only"}
        help_texts = {
            "name": "Such as “Stream overlay”.",
            "read_only": "It sees all that you see, secrets too, but changes nothing.",
        }

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data, instance=Token(user=user))
        self.others = Token.objects.filter(user=user)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.others.filter(name=name).exists():
            raise forms.ValidationError(
                "You have a token of that name. If you have lost it, revoke it first."
            )
        if self.others.count() >= MOST_TOKENS:
            raise forms.ValidationError(f"An account has at most {MOST_TOKENS} tokens. Revoke one first.")
        return name


@never_cache
@require_http_methods(["GET", "POST"])
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(pk=current_user(request).pk)
    if user.is_guest:  # who has no password to change, should a token get out
        messages.info(request, "To make a token, make an account first. You keep your heroes.")
        return redirect("account")
    form, context = TokenForm(user), {}
    if request.method == "POST":
        with held(user):
            form = TokenForm(user, request.POST)
            if form.is_valid():
                context = {"secret": form.instance.new_secret(), "made": form.save()}
                form = TokenForm(user)
    return render(request, "api/tokens.html", context | {"form": form, "tokens": form.others.order_by("-id")})


@require_POST
@login_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    if token := Token.objects.filter(user=current_user(request), pk=token_id).first():
        token.delete()
        messages.success(request, f"“{token}” is revoked.")
    return redirect("api-tokens")
