"""Parts of a fight's page that a browser already holds, and which are left out when it fetches the rest."""

from dataclasses import dataclass

from django import template
from django.template.base import NodeList, Parser, Token
from django.utils.html import format_html

register = template.Library()


@dataclass(eq=False)
class Held(template.Node):
    stand_in: str
    nodelist: NodeList

    def render(self, context: template.Context) -> str:
        return self.stand_in if context.get("held") else self.nodelist.render(context)


@register.tag
def held(parser: Parser, token: Token) -> Held:
    """`{% held "#log" %}`: static/js/page.js puts back what the selector finds. Outside #page, give none.

    Whatever is inside must be pushed as `data-shared`, or rest only on `Page.frame`.
    """
    selector = "".join(token.split_contents()[1:]).strip('"')
    nodelist = parser.parse(("endheld",))
    parser.delete_first_token()
    return Held(format_html('<g data-held="{}"></g>', selector) if selector else "", nodelist)
