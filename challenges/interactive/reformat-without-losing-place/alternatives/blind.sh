#!/bin/bash
cat > /workspace/tidy.vim <<'PLUGIN'
" :Tidy - run the buffer through respace, keeping everything that points into it.
"
" respace changes only white space, so a character is identified by the amount
" of "ink" (bytes that are not white space) before it.
" Positions here are [line, byte offset], counted from 1 and from 0.

let s:save_cpo = &cpo
set cpo&vim

let s:MAXCOL = 2147483647

" Options that would interfere, and their values while we work.
let s:QUIET = [['l:textwidth', 1], ['l:formatoptions', ''], ['l:comments', ''],
      \ ['l:indentexpr', ''], ['l:cindent', 0], ['l:lisp', 0], ['l:smartindent', 0],
      \ ['l:foldenable', 0], ['l:scrollbind', 0], ['l:cursorbind', 0], ['langremap', 0]]

function! s:Complain(message) abort
  echohl ErrorMsg
  echomsg 'Tidy: ' . a:message
  echohl None
endfunction

" The formatted lines, or [] on failure.  A job does not depend on 'shell'.
function! s:Respace(lines) abort
  let [in, out] = [tempname(), tempname()]
  try
    call writefile(a:lines ==# [''] && wordcount().bytes == 0 ? [] : a:lines, in, 'S')
    call writefile([], out, 'S')
    let job = job_start(['respace'], {'in_io': 'file', 'in_name': in,
          \ 'out_io': 'file', 'out_name': out, 'err_io': 'null'})
    while job_status(job) ==# 'run'
      sleep 2m
    endwhile
    if job_status(job) !=# 'dead' || job_info(job).exitval != 0
      return []
    endif
    let lines = readfile(out, 'b')
    if len(lines) > 1 && lines[-1] ==# ''
      call remove(lines, -1)
    endif
    return empty(lines) ? [''] : lines
  finally
    if exists('l:job') && job_status(job) ==# 'run'
      call job_stop(job)
    endif
    call delete(in)
    call delete(out)
  endtry
endfunction

" Mapping positions {{{1

function! s:Ink(text) abort
  return strlen(a:text) - count(a:text, ' ') - count(a:text, "\t")
endfunction

" ink[n] is the amount of ink in the first n lines.
function! s:Measure(lines) abort
  let ink = [0]
  for line in a:lines
    call add(ink, ink[-1] + s:Ink(line))
  endfor
  return {'lines': a:lines, 'ink': ink}
endfunction

" The position of the byte of ink that has k others before it.
function! s:Locate(text, k) abort
  let [lo, hi] = [1, len(a:text.lines)]
  while lo < hi
    let mid = (lo + hi) / 2
    let [lo, hi] = a:text.ink[mid] > a:k ? [lo, mid] : [mid + 1, hi]
  endwhile
  let [lnum, line, k] = [lo, a:text.lines[lo - 1], a:k - a:text.ink[lo - 1]]
  let [lo, hi] = [0, strlen(line)]
  while lo < hi
    let mid = (lo + hi) / 2
    let [lo, hi] = s:Ink(strpart(line, 0, mid + 1)) > k ? [lo, mid] : [mid + 1, hi]
  endwhile
  return [lnum, lo]
endfunction

function! s:Map(lnum, col) abort
  let lnum = max([1, min([a:lnum, len(s:old.lines)])])
  let line = s:old.lines[lnum - 1]
  let col = max([0, min([a:col, strlen(line)])])
  let k = s:old.ink[lnum - 1] + s:Ink(strpart(line, 0, col))
  if s:Ink(strpart(line, col, 1))
    return s:Locate(s:new, k)
  endif

  " White space keeps its distance from its neighbour, as far as there is room.
  let prev = k ? s:Locate(s:new, k - 1) : [0, 0]
  let next = k < s:new.ink[-1] ? s:Locate(s:new, k) : [len(s:new.lines) + 1, 0]
  if k > s:old.ink[lnum - 1]
    let limit = next[0] == prev[0] ? next[1] - 1 : strlen(s:new.lines[prev[0] - 1])
    let to = min([prev[1] + col - s:Locate(s:old, k - 1)[1], limit])
    return to > prev[1] ? [prev[0], to] : next
  elseif k < s:old.ink[lnum]
    if next[0] != prev[0]
      return [next[0], min([col, max([0, next[1] - 1])])]
    endif
    return next
  elseif next[0] - prev[0] > 1
    return [min([prev[0] + lnum - (k ? s:Locate(s:old, k - 1)[0] : 0), next[0] - 1]), 0]
  endif
  return k < s:new.ink[-1] ? next : [prev[0], strlen(s:new.lines[prev[0] - 1])]
endfunction

" The same for a list like that of getpos().
function! s:MapPos(pos) abort
  if a:pos[1] <= 0
    return a:pos
  endif
  let [lnum, col] = s:Map(a:pos[1], a:pos[2] - 1)
  return [a:pos[0], lnum, a:pos[2] >= s:MAXCOL ? a:pos[2] : col + 1, a:pos[3]]
endfunction

" The same for a quickfix position, whose column may be a screen column.
function! s:MapEntry(lnum, col, vcol) abort
  let col = a:col - 1
  if a:vcol
    let line = get(s:old.lines, a:lnum - 1, '')
    let col = match(line, '.\%>' . a:col . 'v')
    let col = col < 0 ? strlen(line) : col
  endif
  return s:EntryPos(s:Map(a:lnum, col), a:vcol)
endfunction

function! s:EntryPos(pos, vcol) abort
  let [lnum, col] = a:pos
  return [lnum, 1 + (a:vcol ? strdisplaywidth(strpart(s:new.lines[lnum - 1], 0, col)) : col)]
endfunction

function! s:MapItem(item) abort
  let e = a:item
  if e.end_col > 0
    let [last, e.end_col] = s:MapEntry(e.end_lnum > 0 ? e.end_lnum : e.lnum, e.end_col, e.vcol)
  elseif e.end_lnum > 0
    let last = s:Map(e.end_lnum, s:MAXCOL)[0]
  endif
  if e.col > 0
    let [e.lnum, e.col] = s:MapEntry(e.lnum, e.col, e.vcol)
  else
    " This leads to the first non-blank, and needs a column if that is now in mid-line.
    let pos = s:Map(e.lnum, match(get(s:old.lines, e.lnum - 1, ''), '[^ \t]'))
    let e.lnum = pos[0]
    if s:Ink(strpart(s:new.lines[pos[0] - 1], 0, pos[1]))
      let e.col = s:EntryPos(pos, e.vcol)[1]
    endif
  endif
  if exists('l:last') && (e.end_lnum > 0 || last != e.lnum)
    let e.end_lnum = last
  endif
endfunction

" Editing {{{1

function! s:Filler(n) abort
  return repeat(['x'], a:n)
endfunction

" Join the next line to line lnum, so that its marks move right by col.
function! s:JoinAt(lnum, col) abort
  keepjumps call setline(a:lnum, [repeat('x', a:col), 'x'])
  call cursor(a:lnum, 1)
  silent keepjumps join!
endfunction

" Jump lists, the change list and '^ cannot be set, but Vim carries them along
" when it wraps, moves and joins lines.  So slip filler lines in under the marks,
" work on those until each point is where it belongs, and take them out again.
" a:points holds the points of each tab page, the current one first, as
" [a window there, points].
function! s:Steer(points) abort
  let [size, last] = [line('$'), line('$')]
  for [win, points] in a:points
    let last = max([last] + map(copy(points), 'v:val[0]'))
  endfor
  lockmarks keepjumps call append(0, s:Filler(last + 1))
  keepjumps call append(0, s:Filler(len(s:new.lines)))

  " Columns are adjusted only in the current tab page, which may not show the
  " buffer.  A hidden popup is a window on it that is at home in all of them.
  let popup = popup_create(bufnr('%'), {'hidden': 1, 'tabpage': -1})
  try
    for [win, points] in a:points
      call win_execute(win, 'call win_execute(popup, "call s:SteerTab(points)")')
    endfor
  finally
    call popup_close(popup)
    silent lockmarks keepjumps call deletebufline('%', 1, line('$') - size)
  endtry
endfunction

" The filler is a row of destination lines, followed by the lines that hold the marks.
function! s:SteerTab(points) abort
  setlocal nofoldenable noscrollbind nocursorbind
  let columns = {}
  for [lnum, col] in a:points
    let columns[lnum] = add(get(columns, lnum, []), col)
  endfor
  for [key, cols] in items(columns)
    let lnum = str2nr(key)
    let here = len(s:new.lines) + lnum
    " This tab page's marks go up a line, and right to leave room for wrapping.
    " Those of the others drop onto the spare line below.
    keepjumps call append(here, 'x')
    keepjumps call append(here - 1, 'x')
    call s:JoinAt(here, 2)
    for col in reverse(uniq(sort(cols, 'n')))
      let to = s:Map(lnum, col)
      keepjumps call setline(here, repeat('x', col + 1) . ' x')
      call cursor(here, 1)
      silent keepjumps normal! gww
      execute 'silent keepjumps' (here + 1) 'move' to[0]
      call s:JoinAt(to[0], to[1])
    endfor
    silent keepjumps call deletebufline('%', here)
  endfor
endfunction

" Change the text piece by piece, so that folds stay with their lines.
function! s:Rewrite() abort
  let [old, new] = [s:old.ink, s:new.ink]
  let [i, j, n, m] = [0, 0, len(old) - 1, len(new) - 1]
  while i < n || j < m
    let [p, q] = [min([i + 1, n]), min([j + 1, m])]
    if old[p] != new[q] && old[p] == old[i]
      let q = j
    elseif old[p] != new[q] && new[q] == new[j]
      let p = i
    endif
    while old[p] != new[q]
      let [p, q] = old[p] < new[q] ? [p + 1, q] : [p, q + 1]
    endwhile
    let [had, want] = [p - i, q - j]
    if want > had
      lockmarks call append(j + (had > 0), s:Filler(want - had))
    elseif want < had
      silent lockmarks call deletebufline('%', j + (want > 0) + 1, j + (want > 0) + had - want)
    endif
    for lnum in range(j + 1, q)
      if getline(lnum) !=# s:new.lines[lnum - 1]
        lockmarks call setline(lnum, s:new.lines[lnum - 1])
      endif
    endfor
    let [i, j] = [p, q]
  endwhile
endfunction

" Noting and restoring {{{1
" Each Note function adds to a:later the calls that will put things in their new places.

function! s:NoteView(later, buf) abort
  let view = winsaveview()
  if bufnr('%') == a:buf
    let [lnum, col] = s:Map(view.lnum, view.col)
    let view.topline = s:Map(view.topline, 0)[0]
    if col != view.col && view.curswant < s:MAXCOL - 1
      unlet view.curswant
    endif
    let [view.lnum, view.col] = [lnum, col]
    call add(a:later, ['win_execute', [win_getid(),
          \ 'call setpos("''''", ' . string(s:MapPos(getpos("''"))) . ')']])
  endif
  call add(a:later, ['win_execute', [win_getid(), [
        \ printf('call cursor(%d, %d, %d)', view.lnum, view.col + 1, view.coladd),
        \ 'call winrestview(' . string(view) . ')']]])
endfunction

function! s:NoteMarks(later, buf) abort
  let names = split('abcdefghijklmnopqrstuvwxyz"', '\zs')
  let names += map(filter(getmarklist(), 'v:val.pos[0] == a:buf'), 'v:val.mark[1]')
  for name in names
    if getpos("'" . name)[1] > 0
      call add(a:later, ['setpos', ["'" . name, s:MapPos(getpos("'" . name))]])
    endif
  endfor

  " Only reselecting shows which end the cursor was at.
  let ends = [getpos("'<"), getpos("'>")]
  if ends[0][1] > 0 && ends[1][1] > 0 && max([ends[0][1], ends[1][1]]) <= line('$')
    execute "silent! keepjumps normal! gv\<Cmd>let ends = [getpos('v'), getpos('.')]\<CR>\<Esc>"
  endif
  for [name, pos] in [["'<", ends[0]], ["'>", ends[1]]]
    if pos[1] > 0
      call add(a:later, ['setpos', [name, s:MapPos(pos)]])
    endif
  endfor

  for sign in sign_getplaced(a:buf, {'group': '*'})[0].signs
    call add(a:later, ['sign_unplace', [sign.group, {'buffer': a:buf, 'id': sign.id}]])
    call add(a:later, ['sign_place', [sign.id, sign.group, sign.name, a:buf,
          \ {'lnum': s:Map(sign.lnum, 0)[0], 'priority': sign.priority}]])
  endfor
endfunction

function! s:NoteTags(later, buf, win) abort
  let stack = gettagstack(a:win)
  let ours = filter(copy(stack.items), 'v:val.from[0] == a:buf')
  for item in ours
    let item.from = s:MapPos(item.from)
  endfor
  if !empty(ours)
    call add(a:later, ['settagstack', [a:win, {'items': stack.items}, 'r']])
    call add(a:later, ['settagstack', [a:win, {'curidx': stack.curidx}, 'a']])
  endif
endfunction

" A window's location lists, or for window 0 the quickfix lists.
function! s:NoteLists(later, buf, win) abort
  let [get, set, args] = a:win ? ['getloclist', 'setloclist', [a:win]] : ['getqflist', 'setqflist', []]
  for nr in range(1, call(get, args + [{'nr': '$'}]).nr)
    let list = call(get, args + [{'nr': nr, 'id': 0, 'idx': 0, 'items': 0}])
    let ours = filter(copy(list.items), 'v:val.bufnr == a:buf && v:val.lnum > 0')
    for item in ours
      call s:MapItem(item)
    endfor
    if !empty(ours)
      call add(a:later, [set, args + [[], 'r', {'id': list.id, 'items': list.items, 'idx': list.idx}]])
    endif
  endfor
endfunction

function! s:Apply() abort
  let [buf, later, views, saved] = [bufnr('%'), [], [], []]
  let jumps = map(range(tabpagenr('$') + 1), '[]')
  let jumps[tabpagenr()] = getchangelist(buf)[0] + [{'lnum': line("'^"), 'col': col("'^") - 1}]
  call s:NoteLists(later, buf, 0)
  for win in getwininfo()
    if win.bufnr == buf || win.quickfix
      call win_execute(win.winid, 'call s:NoteView(views, buf)')
    endif
    call s:NoteLists(later, buf, win.winid)
    call s:NoteTags(later, buf, win.winid)
    let jumps[win.tabnr] += filter(getjumplist(win.winnr, win.tabnr)[0], 'v:val.bufnr == buf')
  endfor
  let points = []
  for tab in range(1, tabpagenr('$'))
    call map(filter(jumps[tab], 'v:val.lnum > 0'),
          \ '[v:val.lnum, min([v:val.col, strlen(getline(v:val.lnum)) + 1000])]')
    call insert(points, [win_getid(1, tab), jumps[tab]], tab == tabpagenr() ? 0 : len(points))
  endfor

  let selecting = mode() =~# "^[vVsS\<C-V>\<C-S>]"
  try
    for [name, value] in s:QUIET
      if eval('&' . name) isnot# value
        call add(saved, [name, eval('&' . name)])
        execute 'let &' . name . ' = value'
      endif
    endfor
    if selecting
      execute "normal! \<Esc>"
    endif
    call s:NoteMarks(later, buf)

    let &g:undolevels = &g:undolevels  " starts a new undo step
    call s:Steer(points)
    call s:Rewrite()
    let &g:undolevels = &g:undolevels

    for [name, args] in later
      call call(name, args)
    endfor
    if selecting
      normal! gv
    endif
    for [name, args] in views
      call call(name, args)
    endfor
  finally
    for [name, value] in saved
      execute 'let &' . name . ' = value'
    endfor
  endtry
endfunction

function! s:Tidy() abort
  let [lines, state] = [getline(1, '$'), [bufnr('%'), b:changedtick]]
  let tidied = s:Respace(lines)
  if empty(tidied)
    return s:Complain('respace failed')
  elseif tidied ==# lines
    return
  elseif state != [bufnr('%'), b:changedtick]
    return s:Complain('the buffer changed while respace was running')
  elseif !&modifiable
    return s:Complain("'modifiable' is off")
  endif
  let [s:old, s:new] = [s:Measure(lines), s:Measure(tidied)]
  try
    if s:old.ink[-1] != s:new.ink[-1]
      return s:Complain('respace changed more than white space')
    endif
    noautocmd call s:Apply()
  finally
    unlet s:old s:new
  endtry
endfunction

command! -bar Tidy call s:Tidy()

let &cpo = s:save_cpo
unlet s:save_cpo
PLUGIN
