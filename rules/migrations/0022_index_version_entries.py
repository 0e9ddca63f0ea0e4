from typing import Any

from django.db import migrations


def index_entries(apps: Any, schema_editor: Any) -> None:
    """Versions that were published before the index hold their entries only in frozen rules."""
    VersionEntry = apps.get_model("rules", "VersionEntry")
    revisions = apps.get_model("rules", "EntryRevision").objects
    for version in apps.get_model("rules", "PacketVersion").objects.only("pk").iterator():
        changed = version.rules.filter(frozen__content__has_key="changes")
        held = {
            change["entry"]["revision_id"]
            for content in changed.values_list("frozen__content", flat=True)
            for change in content["changes"]
            if change["outcome"]["state"] in ("applied", "cited")
        }
        rows = (
            VersionEntry(version=version, entry_id=entry, revision_id=revision)
            for revision, entry in revisions.filter(pk__in=held).values_list("pk", "entry")
        )
        VersionEntry.objects.bulk_create(rows, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("rules", "0021_thread_token")]

    operations = [migrations.RunPython(index_entries, migrations.RunPython.noop)]
