// One page for the table: the way to the packet, and as many changes as there is room for.
#import "blocks.typ": *

#show: base.with(data)
#set page(
  margin: (x: 16mm, top: 12mm, bottom: 16mm),
  footer: align(center, text(size: 9pt, fill: quiet, data.stamp)),
)

#let _always-named = 10

#let _row(row, is-full) = block(
  width: 100%, spacing: 0pt, stroke: (top: hairline), inset: (y: 6pt),
  grid(
    columns: (38mm, 1fr), gutter: 4mm,
    [#strong(typed(row.name)) #box(text(size: 9pt, fill: quiet, typed(row.place)))],
    text(size: 9.5pt, if is-full and row.passages != () { blocks(row.passages) } else {
      let brief(mark) = [#mark-line(mark) #h(1fr) #text(fill: quiet, data.words.see)]
      for mark in row.marks { block(spacing: 0.9em, barred(mark.layer, brief(mark))) }
    }),
  ),
)

// The first few changes are always named. Then each in turn gets its wording if that fits,
// whole or not at all, and the rest are named while there is room.
#let _rows = layout(room => {
  let height(row, is-full) = measure(_row(row, is-full), width: room.width).height
  let brief = data.rows.map(row => height(row, false))
  let left-over = room.height - 10mm
  let shown = 0
  for (at, row) in data.rows.enumerate() {
    if brief.at(at) > left-over { break }
    let promised = brief.enumerate().filter(((n, _)) => at < n and n < _always-named)
    let spare = left-over - promised.map(array.last).sum(default: 0pt)
    let full = height(row, true)
    let is-full = full <= calc.min(spare, 45mm)
    left-over -= if is-full { full } else { brief.at(at) }
    shown += 1
    _row(row, is-full)
  }
  block(width: 100%, spacing: 0pt, stroke: (top: hairline), inset: (top: 9pt), emph(
    data.closings.at(shown),
  ))
})

#grid(
  columns: (1fr, 58mm), gutter: 8mm, align: (left + horizon, center),
  {
    logo(data, 18mm)
    fitted(13pt, 10mm, caption(data.byline))
    fitted(32pt, 32mm, par(leading: 0.4em, text(weight: "bold", fill: accent, typed(data.title))))
    v(2mm)
    fitted(13pt, 14mm, data.facts.map(typed).join(linebreak()))
    par(data.invitation)
  },
  {
    qr-code(data.way, 58mm)
    block(above: 2mm, text(size: 22pt, weight: "bold", data.code))
    fitted(9pt, 9mm, typed(data.way.url))
  },
)
#warning(data.warning)
#block(above: 5mm, below: 9pt, text(size: 17pt, weight: "bold", fill: accent, data.words.changes))
#block(width: 100%, height: 1fr, _rows)
