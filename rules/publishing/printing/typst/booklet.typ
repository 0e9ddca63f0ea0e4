// A cover, the contents with a key to the marks, and then the text.
#import "blocks.typ": *

#show: base.with(data)

#page(margin: (x: 26mm, top: 34mm, bottom: 24mm), {
  set align(center)
  logo(data, 32mm)
  v(1fr)
  fitted(14pt, 14mm, caption(data.byline))
  v(4mm)
  fitted(38pt, 44mm, par(leading: 0.4em, text(weight: "bold", fill: accent, typed(data.title))))
  v(5mm)
  line(length: 30mm, stroke: 1pt + accent)
  v(2mm)
  text(size: 18pt, style: "italic", data.kind)
  v(4mm)
  fitted(14pt, 24mm, data.facts.map(typed).join(linebreak()))
  v(2fr)
  if data.way != none {
    qr-code(data.way, 44mm)
    if data.code != "" { block(above: 3mm, text(size: 20pt, weight: "bold", data.code)) }
    fitted(10pt, 14mm)[#data.invitation \ #typed(data.way.url)]
    warning(data.warning)
  }
  v(6mm)
  text(size: 10pt, fill: quiet, data.stamp)
})

#let _running(title, right-words) = {
  let letters = title.clusters()
  if letters.len() > 64 { title = letters.slice(0, 60).join() + "…" }
  pad(left: -side, text(size: 9pt, fill: quiet, grid(
    columns: (1fr, auto), gutter: 8mm, typed(title), right-words,
  )))
}

#set page(
  margin: (left: 18mm + side, right: 24mm, top: 25mm, bottom: 25mm),
  numbering: "1",
  header: _running(data.title, data.stamp),
  footer: context _running(
    state("chapter").get() + "",
    [#data.code.replace(" ", "") #h(5mm) #text(fill: ink, counter(page).display("1 / 1", both: true))],
  ),
)
#set list(indent: 0.3em, spacing: 0.7em, tight: false)
#set enum(indent: 0.3em, spacing: 0.7em, tight: false)
// The look of a heading is set around it, so that it can share a line.
#show heading: it => it.body

#pad(left: -side, {
  block(below: 12pt, text(size: 22pt, weight: "bold", fill: accent, data.words.contents))
  set text(size: 10pt)
  show outline.entry.where(level: 1): set text(weight: "bold")
  show outline.entry.where(level: 1): set block(above: 1em)
  set outline.entry(fill: text(fill: quiet, weight: "regular", repeat(gap: 0.3em)[.]))
  let contents = outline(title: none, indent: 1em)
  layout(room => {
    // Typst fills one column before the next, so the height is what balances them.
    let gutter = 10mm
    let height = measure(contents, width: (room.width - gutter) / 2).height / 2 + 14pt
    block(height: if height < room.height - 20mm { height } else { auto }, columns(
      2, gutter: gutter, contents,
    ))
  })
  if data.key.runs != () or data.key.layers != () {
    block(width: 100%, breakable: false, stroke: (y: hairline), inset: (y: 9pt), {
      let sample((layer, name)) = box(width: 38mm, barred(layer, caption(
        name, fill: layer-colours.at(layer),
      )))
      set par(spacing: 1.1em)
      par(data.key.layers.map(sample).join())
      par(inline(data.key.runs))
    })
  }
})

#blocks(data.body)
