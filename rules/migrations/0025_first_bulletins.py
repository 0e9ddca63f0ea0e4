from typing import Any

from django.db import migrations


def note_what_is_there(apps: Any, schema_editor: Any) -> None:
    """Or else the next edit to an old sheet would announce all of it as new."""
    Bulletin = apps.get_model("rules", "Bulletin")
    entries = apps.get_model("rules", "ErrataEntry").objects.filter(deleted_at=None, bulletins=None)
    Bulletin.objects.bulk_create(
        (
            Bulletin(
                entry=entry,
                revision_id=entry.live_revision_id,
                status=entry.status,
                happening="entry-added",
                is_public=not entry.sheet.is_private,
                created_at=entry.sheet.created_at,
            )
            for entry in entries.exclude(status="draft").select_related("sheet")
            if entry.live_revision_id
        ),
        batch_size=500,
    )


class Migration(migrations.Migration):
    dependencies = [("rules", "0024_thread_answers")]

    operations = [migrations.RunPython(note_what_is_there, migrations.RunPython.noop)]
