// As much of a Linux console as a replay needs. What it draws only ever becomes text nodes.
const COLUMNS = 120, ROWS = 40
const PALETTE = [
  '#12151b', '#f2777a', '#7ccf91', '#e6c26b', '#7f9cf5', '#cc99cc', '#66cccc', '#c9ced8',
  '#747b89', '#ff9da0', '#a0e8b0', '#ffe08a', '#a5b8ff', '#e8b8e8', '#99e6e6', '#ffffff',
]
// A control sequence; a palette change or another escape, which are ignored; or one character.
const TOKEN = /\x1b\[(\??)([\d;]*)[ -?]*([@-~])|\x1b\](?:P[\da-f]{7}|R|[^\x07\x1b]*(?:\x07|\x1b\\))|\x1b[ -/]*[0-Z\\^-~]|[^]/gu
const UNFINISHED = /\x1b(?:\[[ -?]{0,64}|\][^\x07\x1b]{0,256}|[ -/]?)$/
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\p{Emoji_Presentation}]/u
const BLANK = { text: ' ', pen: {} }
const blanks = (count) => Array(count).fill(BLANK)
const clamp = (value, low, high) => Math.max(low, Math.min(high, value))

class Screen {
  constructor() { this.reset() }

  reset() {
    this.lines = Array.from({ length: ROWS }, () => blanks(COLUMNS))
    Object.assign(this, { x: 0, y: 0, top: 0, bottom: ROWS - 1, pen: {}, saved: [0, 0], held: '', inserts: false })
  }

  write(piece) {
    const text = this.held + piece
    const held = text.match(UNFINISHED)?.[0] ?? ''
    for (const [token, isPrivate, numbers, final] of text.slice(0, text.length - held.length).matchAll(TOKEN)) {
      if (!final) this.character(token)
      else if (!isPrivate) this.sequence(final, numbers.split(';').map(Number))
    }
    this.held = held
  }

  character(token) {
    switch (token) {
      case '\r': this.x = 0; return
      case '\b': this.move(Math.min(this.x, COLUMNS - 1) - 1, this.y); return
      case '\t': this.move((this.x | 7) + 1, this.y); return
      case '\x1bE': this.x = 0 // and on to the line feed
      case '\n': case '\v': case '\f': case '\x1bD': return this.lineFeed()
      case '\x1bM': return this.y === this.top ? this.scroll(this.top, -1) : this.move(this.x, this.y - 1)
      case '\x1b7': this.saved = [this.x, this.y]; return
      case '\x1b8': return this.move(...this.saved)
      case '\x1bc': return this.reset()
    }
    if (/^[\p{Cc}\p{Cf}]/u.test(token)) return
    if (/\p{Mn}/u.test(token)) {
      const line = this.lines[this.y], cell = line[this.x - 1]
      if (cell?.text.length < 8) line[this.x - 1] = { ...cell, text: cell.text + token }
      return
    }
    const cells = (WIDE.test(token) ? [token, ''] : [token]).map((text) => ({ text, pen: this.pen }))
    if (this.x + cells.length > COLUMNS) { this.x = 0; this.lineFeed() }
    this.splice(this.x, this.inserts ? 0 : cells.length, cells)
    this.x += cells.length
  }

  sequence(final, numbers) {
    const { x, y } = this, [mode] = numbers, count = clamp(mode, 1, COLUMNS)
    switch (final) {
      case 'A': return this.move(x, y - count)
      case 'B': case 'e': return this.move(x, y + count)
      case 'C': case 'a': return this.move(x + count, y)
      case 'D': return this.move(Math.min(x, COLUMNS - 1) - count, y)
      case 'E': return this.move(0, y + count)
      case 'F': return this.move(0, y - count)
      case 'G': case '`': return this.move(count - 1, y)
      case 'd': return this.move(x, count - 1)
      case 'H': case 'f': return this.move((numbers[1] || 1) - 1, count - 1)
      case 'J':
        this.lines = this.lines.map((line, row) => (mode > 1 || (mode ? row < y : row > y) ? blanks(COLUMNS) : line))
        // and on to the cursor's own line
      case 'K': return this.lines[y].fill(BLANK, mode ? 0 : x, mode === 1 ? x + 1 : COLUMNS)
      case 'X': return this.lines[y].fill(BLANK, x, x + count)
      case 'P': return this.splice(x, count, [])
      case '@': return this.splice(x, 0, blanks(count))
      case 'L': this.x = 0; return this.scroll(y, -count)
      case 'M': this.x = 0; return this.scroll(y, count)
      case 'h': case 'l': if (mode === 4) this.inserts = final === 'h'; return
      case 's': return this.character('\x1b7')
      case 'u': return this.character('\x1b8')
      case 'm': return this.choosePen(numbers)
      case 'r':
        this.top = Math.min(count, ROWS) - 1
        this.bottom = clamp((numbers[1] || ROWS) - 1, this.top, ROWS - 1)
        return this.move(0, 0)
    }
  }

  choosePen(codes) {
    let pen = { ...this.pen }
    while (codes.length) {
      const code = codes.shift(), part = code % 10, side = code < 40 || (code >= 90 && code < 100) ? 'ink' : 'paper'
      if (code === 0) pen = {}
      else if (code === 1 || code === 22) pen.bold = code === 1
      else if (code === 7 || code === 27) pen.reverse = code === 7
      else if (code === 38 || code === 48) pen[side] = codes.shift() === 5 ? PALETTE[codes.shift()] : `rgb(${codes.splice(0, 3)})`
      else if (code >= 30 && code < 50) pen[side] = part < 8 ? PALETTE[part] : undefined
      else if (code >= 90 && code < 108) pen[side] = PALETTE[part + 8]
    }
    this.pen = pen
  }

  move(x, y) { this.x = clamp(x, 0, COLUMNS - 1); this.y = clamp(y, 0, ROWS - 1) }

  lineFeed() {
    if (this.y === this.bottom) this.scroll(this.top, 1)
    else this.y = Math.min(this.y + 1, ROWS - 1)
  }

  // Move the lines from `first` to the bottom margin up by `count`, or down if it is negative.
  scroll(first, count) {
    if (first < this.top || first > this.bottom) return
    for (let done = 0; done < Math.abs(count); done++) {
      this.lines.splice(count > 0 ? first : this.bottom, 1)
      this.lines.splice(count > 0 ? this.bottom : first, 0, blanks(COLUMNS))
    }
  }

  splice(x, count, cells) {
    const line = this.lines[this.y]
    line.splice(x, count, ...cells)
    while (line.length < COLUMNS) line.push(BLANK)
    line.length = COLUMNS
  }

  get height() { return this.lines.findLastIndex((line) => line.some((cell) => cell.text !== ' ')) + 1 }

  draw(element, height) {
    const spans = []
    for (const line of this.lines.slice(0, height)) {
      let last
      for (const { text, pen } of line) {
        if (pen !== last) {
          const span = document.createElement('span'), colours = [pen.ink ?? PALETTE[7], pen.paper ?? PALETTE[0]]
          const [color, backgroundColor] = pen.reverse ? colours.reverse() : colours
          Object.assign(span.style, { color, backgroundColor, fontWeight: pen.bold ? 700 : 400 })
          spans.push(span)
          last = pen
        }
        spans.at(-1).textContent += text
      }
      spans.push('\n')
    }
    element.replaceChildren(...spans)
  }
}
