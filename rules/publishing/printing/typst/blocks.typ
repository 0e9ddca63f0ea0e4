// Every kind of block that a document can hold, by its tag.
#import "inline.typ": *
#import "tables.typ": set-table

// The margin to the left of the text, where page references and rule numbers hang.
#let side = 24mm

#let mark-line(mark) = {
  caption(mark.who, fill: layer-colours.at(mark.layer))
  for words in mark.tags [ #tag(words)]
  if mark.title != "" [ #h(0.3em)#text(size: 0.95em, style: "italic", typed(mark.title))]
}

#let _lead(body, above: auto) = block(sticky: true, above: above, below: 0.65em, body)

#let _hanging(body) = place(left, dx: -side, box(width: side - 3mm, align(right, body)))

#let _heading(node) = {
  let size = node.at("size", default: node.level)
  let words = heading(
    level: node.level, outlined: node.listed, bookmarked: true, typed(node.words),
  )
  if "anchor" in node { words = [#words#label(node.anchor)] }
  let under = node.at("under", default: "")
  let aside = if under != "" { text(size: 10pt, fill: quiet, style: "italic", typed(under)) }
  let type-size = (22pt, 18pt, 13.5pt, 11.5pt).at(size - 1, default: 11pt)
  show heading: set text(size: type-size, weight: if size > 5 { "regular" } else { "bold" })
  show heading: set text(style: "italic") if size > 4
  show heading: set text(fill: accent) if size <= 2
  set text(size: type-size)
  if size == 1 {
    block(sticky: true, breakable: false, above: 30pt, below: 12pt, pad(left: -side, block(
      width: 100%, stroke: (bottom: 1pt + accent), inset: (bottom: 7pt),
      [#words #h(0.3em) #aside],
    )))
  } else {
    block(sticky: true, breakable: false, width: 100%, above: 1.5em, below: 8pt, {
      let place-in-book = node.at("place", default: "")
      if place-in-book != "" {
        _hanging(move(dy: (type-size - 9pt) * 0.66, text(
          size: 9pt, fill: quiet, typed(place-in-book.replace(". ", ".\u{a0}")),
        )))
      }
      [#words #h(0.3em) #aside]
    })
  }
  if size <= 2 { state("chapter").update(node.words) }
}

#let _boxed(title, body, ..look) = block(width: 100%, inset: 8pt, ..look, {
  _lead(title)
  body
})

// Something short moves to the next page whole. Something long has to break.
#let _together(limit, body, ..look) = block(..look, layout(room => block(
  breakable: measure(body, width: room.width).height > limit, body,
)))

#let _see(node) = par({
  [#caption(node.title) #h(0.3em)]
  let pointer((words, anchor)) = if anchor == none { typed(words) } else {
    let target = label(anchor)
    link(target)[#typed(words) (#data.words.page~#context locate(target).page())]
  }
  node.targets.map(pointer).join(", ")
})

// A short line all in bold or italic introduces what follows, and stays with it.
#let _is-caption(node) = node.runs.len() == 1 and {
  let run = node.runs.first()
  ("strong" in run or "em" in run) and run.at("text", default: "").len() < 80
}

#let blocks(nodes) = for node in nodes {
  let tag = node.tag
  let words = inline(node.at("runs", default: ()))
  let inner = blocks(node.at("children", default: ()))
  if tag == "p" and _is-caption(node) {
    block(sticky: true, par(words))
  } else if tag == "p" {
    par(words)
  } else if tag == "heading" {
    _heading(node)
  } else if tag == "li" {
    let item = [#words#inner]
    if "number" in node { enum.item(node.number, item) } else { list.item(item) }
  } else if tag in ("ul", "ol") {
    block(inner)
  } else if tag == "table" {
    if node.rows.len() <= 12 { _together(70mm, set-table(node)) } else { set-table(node) }
  } else if tag in ("h4", "h5", "h6") {
    _lead(above: 1.2em, strong(words))
  } else if tag == "blockquote" {
    block(width: 100%, fill: sunken, stroke: (y: hairline), inset: 8pt, inner)
  } else if tag == "pre" {
    block(width: 100%, fill: sunken, inset: 6pt, text(font: "DejaVu Sans Mono", size: 8pt, words))
  } else if tag == "figure" {
    block(width: 100%, breakable: false, align(center, words))
  } else if tag in ("gap", "quiet") {
    par(text(fill: quiet, style: "italic", words))
  } else if tag == "instruction" {
    set text(fill: quiet) if node.leads
    block(sticky: node.leads, below: 0.7em, words)
  } else if tag == "numbered" {
    block(width: 100%, above: 0.95em, {
      let number = _hanging(strong(typed(node.number)))
      block(sticky: true, below: 0pt)[#number#metadata(none)#label(node.anchor)]
      block(above: 0pt, if inner == none { sym.space.nobreak } else { inner })
    })
  } else if tag == "passage" {
    _together(45mm, spacing: 1.25em, barred(node.layer, {
      for mark in node.marks { _lead(above: 0.65em, mark-line(mark)) }
      inner
      let why = node.at("why", default: ())
      if why != () {
        set text(size: 9.5pt, fill: quiet)
        grid(columns: (auto, 1fr), gutter: 0.6em, caption(data.words.why), blocks(why))
      }
    }))
  } else if tag in ("question", "answer") {
    let asks = tag == "question"
    block(sticky: asks, below: if asks { 0.65em } else { auto }, grid(
      columns: (1.4em, 1fr), strong(node.letter), if asks { emph(inner) } else { inner },
    ))
  } else if tag == "problem" {
    let edge = (paint: ink, thickness: 0.8pt, dash: "dotted")
    let body = text(size: 10pt)[#_lead(words)#inner]
    _together(60mm, _boxed(caption(node.title, fill: ink), body, stroke: edge))
  } else if tag == "ruling" {
    _together(60mm, _boxed(caption(node.title, fill: ink), inner, stroke: 1.2pt + ink))
  } else if tag == "example" {
    set text(size: 10pt)
    let sides = node.sides.map(side => {
      if side.title != "" { _lead(emph(side.title)) }
      blocks(side.children)
    })
    let body = grid(columns: sides.map(_ => 1fr), gutter: 12pt, ..sides)
    let title = [#metadata(none)#label(node.anchor)#caption(node.title, fill: ink)]
    _together(100mm, _boxed(title, body, fill: sunken, stroke: (y: hairline)))
  } else if tag == "see" {
    _see(node)
  } else if tag == "to-bring" {
    block(spacing: 0.7em, grid(columns: (1.6em, 1fr), square(size: 0.7em, stroke: 0.7pt), words))
  } else if tag == "small" {
    text(size: 9.5pt, inner)
  } else {
    panic("No way to set a block with this tag", tag)
  }
}
