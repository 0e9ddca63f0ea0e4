// Tables that fit the page: their type shrinks until every column holds its longest word.
#import "inline.typ": *

#let _largest = 10pt

#let set-table(node) = layout(room => {
  let least = node.columns.map(column => column.least).sum()
  let most = node.columns.map(column => column.most).sum()
  let size = calc.min(_largest, room.width / least)
  let spare = room.width / size - least
  let share = if most > least { calc.min(1, spare / (most - least)) } else { 0 }
  let widths = node.columns.map(each => (each.least + share * (each.most - each.least)) * size)
  let (head, rows) = if node.has_head { (node.rows.first(), node.rows.slice(1)) } else {
    ((), node.rows)
  }
  // A row stays on one page, unless it is so long that it might fit on none.
  let is-long(row) = row.zip(widths).any(((cell, width)) => {
    let words = cell.runs.map(run => run.at("text", default: "\n" * 6)).sum(default: "")
    words.len() * size / 2 / width + words.matches("\n").len() > 15
  })
  let cells(row, style) = {
    let breakable = is-long(row)
    row.map(cell => table.cell(breakable: breakable, style(inline(cell.runs))))
  }
  set text(size: size, number-type: "lining", number-width: "tabular")
  set par(leading: 0.5em)
  table(
    columns: widths,
    inset: (x: 0.45em, y: 0.5em),
    stroke: (_, y) => (bottom: hairline, top: if y == 0 { 0.8pt + ink }),
    fill: (_, y) => if y == 0 and node.has_head { sunken },
    ..if node.has_head { (table.header(repeat: not is-long(head), ..cells(head, strong)),) },
    ..rows.map(row => cells(row, body => body)).flatten(),
  )
})
