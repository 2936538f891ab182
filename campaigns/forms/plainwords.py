"""Django's complaints about a field, in a player's words."""

from django import forms

WORDS = {
    "required": "Fill this in.",
    "max_length": "That is %(show_value)d characters. Shorten it to at most %(limit_value)d.",
    "null_characters_not_allowed": "That holds an invisible character which cannot be kept. Type it afresh.",
    "invalid_choice": "That is not on offer any more. Pick another.",
}


class PlainWords(forms.BaseForm):
    words: dict[str, dict[str, str]] = {}  # by field: what to say in place of WORDS

    def full_clean(self) -> None:
        for name, field in self.fields.items():
            field.error_messages = {**field.error_messages, **WORDS, **self.words.get(name, {})}
        super().full_clean()
