from typing import Any

from django.db import migrations, models

from journal import syntax


def fold_again(apps: Any, schema_editor: Any) -> None:
    """Hidden text leaves what players search, and letters such as Ł are folded."""
    pages = apps.get_model("journal", "JournalPage").objects.using(schema_editor.connection.alias)
    for pk in list(pages.values_list("pk", flat=True)):
        page = pages.filter(pk=pk)
        page.update(**syntax.folded(*page.values_list("title", "text").get()))


def lead_to_headings(apps: Any, schema_editor: Any) -> None:
    """Links such as [[Mill#Cellar]] find their pages. One under other words finds only its writer's."""
    alias = schema_editor.connection.alias
    pages = apps.get_model("journal", "JournalPage").objects.using(alias).filter(deleted=None)
    links = apps.get_model("journal", "Link").objects.using(alias).filter(targets=None)
    for link in links.annotate(campaign=models.F("page__campaign")):
        title = syntax.fold(syntax.Mention(link.name).title)
        found = pages.filter(campaign=link.campaign, folded_title=title)
        found = found.filter(author=link.author_id) if link.veiled else found
        if title != link.name and (targets := list(found.values_list("pk", flat=True))):
            link.name = title
            link.save(update_fields=["name"])
            link.targets.add(*targets)


class Migration(migrations.Migration):
    dependencies = [("journal", "0002_index_pages_by_shelf")]

    operations = [
        migrations.AddField(
            model_name="journalpage",
            name="folded_hidden",
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.RunPython(fold_again, migrations.RunPython.noop),
        migrations.RunPython(lead_to_headings, migrations.RunPython.noop),
    ]
