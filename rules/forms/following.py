from django import forms

_LARGEST_ID = 2**63 - 1


class ReadForm(forms.Form):
    """Marks one notice as read, or all as far as one."""

    one = forms.IntegerField(required=False, min_value=1, max_value=_LARGEST_ID)
    up_to = forms.IntegerField(required=False, min_value=1, max_value=_LARGEST_ID)
