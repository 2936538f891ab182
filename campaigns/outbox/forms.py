from typing import Any

from django import forms
from django.views.decorators.debug import sensitive_variables

from campaigns.forms.fields import ManyCards, offer
from campaigns.forms.plainwords import PlainWords
from campaigns.forms.prefilled import Prefilled
from campaigns.models import Campaign, Topic
from campaigns.outbox import addresses, queue
from rules.core.commands import Choice
from rules.core.refusal import Refusal

WHERE = "In Discord, open Edit Channel, Integrations, Webhooks, and press Copy Webhook URL."
DETAILS = {
    Topic.ROLLS: "Each roll that players see, with its dice.",
    Topic.LINES: "The announcement, each attack and emote, what you read aloud, and the report.",
    Topic.CHAT: "What is said to the whole table. Never a whisper.",
    Topic.TURNS: "Who the table waits for. It pings nobody.",
    Topic.RECAPS: "Once, when everyone may read it.",
    Topic.NIGHTS: "When it is set, moved or called off, in each reader’s own time.",
}


class Unechoed(forms.TextInput):
    """Not even a refusal holds what was pasted. A browser would offer to save a password field."""

    def format_value(self, value: Any) -> None:
        return None


class ChannelForm(Prefilled, PlainWords, forms.Form):
    address = forms.CharField(
        label="Webhook address",
        help_text=f"{WHERE} Whoever has it can post there, so it is never shown again.",
        widget=Unechoed({"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}),
    )
    topics = ManyCards(label="What goes there", required=False)

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        cards = {topic: Choice(topic.value, str(topic.label), DETAILS[topic]) for topic in Topic}
        if not campaign.rules.wording.has_chat:
            del cards[Topic.LINES]
        is_new = not queue.has_channel(campaign)
        usual = [topic.value for topic in cards if topic != Topic.CHAT]
        picked = usual if is_new else campaign.discord_topics.split()
        super().__init__(data, initial={"topics": picked})
        offer(self.fields["topics"], list(cards.values()))
        if not is_new:
            address = self.fields["address"]
            address.required, address.label = False, "A new webhook address"
            address.help_text = f"{WHERE} Leave this empty to keep the one that is saved."

    def stored(self) -> dict[str, Any]:
        return {"topics": self.initial["topics"]}

    @sensitive_variables()
    def clean_address(self) -> str:
        try:
            return self.cleaned_data["address"] and addresses.cleaned(self.cleaned_data["address"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.reason) from None
