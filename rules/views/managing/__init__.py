"""Managing a sheet. The wording of its entries is the editor's."""
