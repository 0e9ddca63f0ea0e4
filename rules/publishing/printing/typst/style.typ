// Type, colours and small pieces that every layout shares. No meaning rests on colour alone.

// This face comes with Typst, so pages break alike everywhere. System fonts fill its gaps.
#let serif = "Libertinus Serif"

#let ink = rgb("#1a1916")
#let quiet = rgb("#55514a")
#let hairline = 0.4pt + rgb("#a8a295")
#let sunken = rgb("#f3f0e8")
#let accent = rgb("#1f3a5f")
#let added = rgb("#14602e")
#let removed = rgb("#9c211d")
#let layer-colours = (official: rgb("#0b5f73"), house: rgb("#6b3fa0"), mod: rgb("#8f4a00"))

#let _long-word = regex("[!-~\u{a1}-\u{52f}]{25,}")

// A word too long for a line, such as an address, may break anywhere rather than leave the page.
#let typed(words) = {
  let at = 0
  for long in words.matches(_long-word) {
    [#words.slice(at, long.start)]
    for piece in long.text.clusters().chunks(6) { [#piece.join()#h(0.01pt)] }
    at = long.end
  }
  [#words.slice(at)]
}

#let caption(words, fill: quiet) = text(
  size: 0.9em, fill: fill, weight: "semibold", tracking: 0.03em, smallcaps(typed(words)),
)

#let tag(words) = box(
  stroke: 0.6pt + ink, radius: 2pt, inset: (x: 3pt), outset: (y: 2.5pt),
  text(size: 0.85em, weight: "bold", fill: ink, typed(words)),
)

#let inserted(body) = underline(
  stroke: 0.6pt + added, offset: 2pt, evade: false, text(fill: added, body),
)
#let deleted(body) = strike(stroke: 0.7pt + removed, text(fill: removed, body))
#let changed(body) = underline(stroke: 0.6pt + quiet, offset: 2pt, evade: false, body)

// Each layer has its own kind of line: single, double or dashed. Several at once are dotted.
#let barred(layer, body) = {
  let paint = layer-colours.at(layer, default: quiet)
  let beside(stroke, gap, inner) = block(
    width: 100%, stroke: (left: stroke), inset: (left: gap), outset: (y: 2.5pt), inner,
  )
  if layer == "house" {
    beside(0.8pt + paint, 2pt, beside(0.8pt + paint, 8pt, body))
  } else {
    let dash = (official: "solid", mod: (5pt, 2.5pt)).at(layer, default: "dotted")
    beside((paint: paint, thickness: 2pt, dash: dash), 10pt, body)
  }
}

// Steps the type down until the words fit the height, so that no title can push a page over.
#let fitted(size, height, body) = layout(room => {
  let at(size) = block(width: room.width, text(size: size, body))
  let size = size
  while size > 7pt and measure(at(size)).height > height { size *= 0.9 }
  at(size)
})

#let logo(data, height) = if data.logo != none and data.logo.picture in data.pictures {
  let found = data.pictures.at(data.logo.picture)
  let width = calc.min(height * found.width / found.height, 2.5 * height)
  image(found.file, width: width, alt: data.logo.alt)
}

#let qr-code(way, width) = link(way.url, image(bytes(way.qr), width: width, alt: way.url))

#let warning(words) = if words != "" {
  block(stroke: 1pt + ink, inset: 6pt, text(size: 9.5pt, weight: "bold", words))
}

#let base(data, body) = {
  set document(title: data.name, author: data.author, date: none)
  set page(paper: data.paper)
  set text(font: serif, size: 11pt, fill: ink, lang: data.language, hyphenate: false)
  set par(leading: 0.6em, spacing: 0.95em)
  body
}
