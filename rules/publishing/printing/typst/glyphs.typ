// One character to a page, to learn which of them no font has.
#import "style.typ": serif

#set page(width: 20pt, height: 20pt, margin: 0pt)
#set text(font: serif)
#for character in json(bytes(sys.inputs.data)) { page(character) }
