from typing import Any

from django import template

from journal import front

register = template.Library()


@register.inclusion_tag("journal/_front.html", takes_context=True)
def front_page(context: template.Context) -> dict[str, Any]:
    page = context["page"]
    return {"campaign": page.campaign, "guide": page.is_guide, "front": front.of(page)}
