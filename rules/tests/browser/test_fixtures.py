"""The other browser tests rely on these problems being noticed."""


def test_a_script_error_is_noticed(phone, page_problems):
    phone.goto("/healthz")
    with phone.context.expect_event("weberror"):
        phone.evaluate("setTimeout(() => { throw new Error('broken') })")
    assert "broken" in page_problems.pop()


def test_an_inline_style_is_noticed(phone, page_problems):
    phone.goto("/")
    with phone.expect_console_message(lambda message: "inline style" in message.text):
        phone.evaluate("document.body.setAttribute('style', 'color: red')")
    assert "Content Security Policy" in page_problems.pop()
