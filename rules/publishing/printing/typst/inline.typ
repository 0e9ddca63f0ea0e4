// Runs of formatted text, pictures and icons.
#import "style.typ": *

// Always data, never source: nothing in it is ever evaluated.
#let data = json(bytes(sys.inputs.data))

#let _tallest-picture = 75mm

#let _picture(run) = {
  let found = data.pictures.at(run.picture, default: none)
  if found == none { return emph(typed(run.alt)) }
  let shape = found.width / found.height
  let width = calc.min(found.width * 0.6pt, _tallest-picture * shape)
  let mark = run.at("mark", default: none)
  // Lines that decorate text pass a picture by, so it is given its own.
  let shown(width, ..options) = box(..options, {
    image(found.file, width: width, alt: run.alt)
    let height = width / shape
    if mark == "deleted" {
      let cross = line(start: (-1pt, height + 1pt), end: (width + 1pt, -1pt), stroke: 3pt + white)
      place(top + left, cross)
      place(top + left, line(start: cross.start, end: cross.end, stroke: 1.2pt + removed))
    } else if mark != none {
      place(top + left, dy: height + 1pt, line(length: width, stroke: 0.8pt + added))
    }
  })
  if "icon" in run {
    shown(calc.min(shape, 6) * 1em, baseline: 0.18em)
  } else {
    box(layout(room => shown(calc.min(width, room.width))))
  }
}

#let _marks = (inserted: inserted, deleted: deleted, changed: changed)

#let inline(runs) = {
  let last-mark = none
  for run in runs {
    let body = if "picture" in run { _picture(run) } else { typed(run.text) }
    if run.len() > 1 {
      if "code" in run { body = text(font: "DejaVu Sans Mono", size: 0.8em, body) }
      if "em" in run { body = emph(body) }
      if "strong" in run { body = strong(body) }
      if "mark" in run { body = _marks.at(run.mark)(body) }
      if "anchor" in run { body = link(label(run.anchor), text(fill: accent, body)) }
      if "url" in run { body = link(run.url, text(fill: accent, body)) }
    }
    let mark = run.at("mark", default: none)
    if last-mark == "deleted" and mark == "inserted" { h(0.2em) }
    last-mark = mark
    body
  }
}
