"""The steps by which the resolver puts several changes together.

`clashes` decides which changes hold, `weave` applies them and `seams` mends the result. Only the
resolver may import those. Binding shares the `order` that they work in, which applies nothing.
"""
