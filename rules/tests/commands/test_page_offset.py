from django.core.management import call_command

from rules.models import PrintedRule


def test_a_page_offset_moves_every_page_and_leaves_the_cover_without_one(db, tmp_path):
    book = tmp_path / "kites.md"
    book.write_text("## Cover (p. 1)\n\nKites.\n\n## Flying (pp. 3-4)\n\nMove.")
    call_command("import_book", book, "--game", "kites", "--code", "RB", "--page-offset", "-2")
    assert [rule.pages for rule in PrintedRule.objects.order_by("position")] == [[], [1, 2]]
