from django.contrib.auth import views as auth
from django.urls import include, path

from campaigns import coaching, paper
from campaigns import views as campaigns
from campaigns.absence import standing
from campaigns.accounts import guests, recovery
from campaigns.accounts import views as accounts
from campaigns.accounts.forms import SignInForm
from campaigns.chat import views as chat
from campaigns.loot import views as loot
from campaigns.members import asking, guiding, joining, pairing
from campaigns.members import views as members
from campaigns.outbox import views as outbox
from campaigns.play import history
from campaigns.play import views as commands
from campaigns.turns import views as turns

sign_in = auth.LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm)

in_a_campaign = [
    path("settings/", campaigns.settings, name="settings"),
    path("discord/", outbox.discord, name="discord"),
    path("discord/act/", outbox.act, name="discord-act"),
    path("me/", campaigns.my_settings, name="my-settings"),
    path("dice/", campaigns.preferences, name="preferences"),
    path("alerts/", turns.alerts, name="alerts"),
    path("here/", turns.here, name="here"),
    path("rules/", campaigns.reference, name="reference"),
    path("table/", campaigns.to_the_table, name="table"),
    path("invites/friend/", members.invite_a_friend, name="invite-friend"),
    path("hints/", coaching.hints, name="hints"),
    path("print/", paper.hub, name="print"),
    path("print/rules/", paper.rules, name="print-rules"),
    path("loot/", loot.loot, name="loot"),
    path("chat/", chat.chat, name="chat"),
    path("chat/lines/", chat.lines, name="chat-lines"),
    path("chat/panel/", chat.panel, name="chat-panel"),
    path("chat/found/", chat.found, name="chat-found"),
    path("chat/read/", chat.mark_read, name="chat-read"),
    path("chat/portrait/<slug:name>.webp", chat.portrait, name="chat-portrait"),
    path("chat/<slug:key>/", chat.change, name="chat-line"),
    path("history/", history.history, name="history"),
    path("history/<slug:key>/undo/", history.undo, name="undo"),
    path("history/<slug:key>/redo/", history.redo, name="redo"),
    path("do/<slug:name>/", commands.command, name="command"),
    path("questions/<slug:key>/answer/", commands.answer, name="answer"),
    path("questions/<slug:key>/drop/", commands.drop, name="drop"),
    path("questions/always/", standing.always, name="always"),
    path("members/", members.members, name="members"),
    path("members/<int:member_id>/role/", members.set_role, name="set-role"),
    path("members/<int:member_id>/remove/", members.remove, name="remove-member"),
    path("members/<int:member_id>/link/", members.guest_link, name="guest-link"),
    path("invites/", members.invite, name="invite"),
    path("invites/<int:invite_id>/revoke/", members.revoke, name="revoke"),
    path("invites/<int:invite_id>/open/", members.open_invite, name="open-invite"),
    path("requests/<int:request_id>/", asking.answer, name="answer-request"),
    path("guide/", guiding.guide_seat, name="guide-seat"),
    path("foes/", guiding.hand_foes, name="hand-foes"),
    path("view-as/", members.view_as, name="view-as"),
    path("screen/", members.share_screen, name="share-screen"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("how-to-play/<slug:system>/", campaigns.primer, name="primer"),
    path("sign-in/", sign_in, name="sign-in"),
    path("sign-out/", guests.sign_out, name="sign-out"),
    path("password/", accounts.change_password, name="change-password"),
    path("password/forgot/", recovery.forgot_password, name="forgot-password"),
    path("reset/<slug:token>/", recovery.reset_password, name="reset-password"),
    path("account/", accounts.account, name="account"),
    path("account/email/", recovery.change_email, name="change-email"),
    path("account/delete/", accounts.delete_account, name="delete-account"),
    path("confirm/<slug:token>/", recovery.confirm_email, name="confirm-email"),
    path("my-link/", guests.personal_link, name="personal-link"),
    path("guest/<slug:token>/", guests.guest_sign_in, name="guest-sign-in"),
    path("guest/<slug:token>/share/", guests.show_link, name="show-link"),
    path("tv/<slug:token>/", pairing.pair, name="pair-screen"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("join/<slug:token>/again/", asking.ask_for_seat, name="ask-for-seat"),
    path("screen/<slug:token>/chat/", chat.on_screen, name="screen-chat"),
    path("waiting/<int:campaign_id>/", asking.wait, name="wait"),
    path("campaigns/<int:campaign_id>/", include(in_a_campaign)),
]
