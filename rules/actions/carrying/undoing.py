"""Taking back what was decided about a change, so that its verdict is open again."""

from typing import Any

from django.db.models import Q

from rules.models import Binding

_LINKS = ("rule_id", "beside_id", "erratum_id")
_DECIDED = ("placement", "reason", "verdict", "remark", "instruction", "candidates", "passed")


def as_undecided(binding: Binding) -> dict[str, Any]:
    """What `restore` needs. Take it before a decision writes on the binding."""
    state = {name: getattr(binding, name) for name in (*_DECIDED, *_LINKS)}
    return binding.undecided or state


def restore(binding: Binding) -> None:
    """Follow it with `bind_changes`, which makes again whatever this deletes.

    Binding it afresh wouldn't do: it would land on top of the erratum that it was in doubt about.
    """
    was = binding.undecided or {}
    on_top = Q(edition=binding.edition_id, rule=binding.rule_id)
    later = Q(change=binding.change_id, edition__previous=binding.edition_id)
    if binding.edition_id:
        carried = Binding.objects.filter(on_top | later, undecided=None).exclude(carried_from=None)
        carried.exclude(pk=binding.pk).delete()
    if was and (was["rule_id"], was["beside_id"]) != (binding.rule_id, binding.beside_id):
        binding.delete()
        return
    for name in was.keys() & _DECIDED:
        setattr(binding, name, was[name])
    if binding.erratum_id != was.get("erratum_id"):
        binding.erratum = None
    binding.decision, binding.undecided = "", None
    binding.save()
