cat > tidy.vim <<'END'
" The line and byte column of each byte that is not white space.
function! s:Places(lines) abort
  let places = []
  for line in range(len(a:lines))
    let text = a:lines[line]
    for at in range(len(text))
      if text[at] !=# ' ' && text[at] !=# "\t"
        call add(places, [line + 1, at + 1])
      endif
    endfor
  endfor
  return places
endfunction

function! s:Moved(line, column) abort
  let [low, high] = [0, len(s:old) - 1]
  while low < high
    let middle = (low + high) / 2
    let [line, column] = s:old[middle]
    if line < a:line || line == a:line && column < a:column
      let low = middle + 1
    else
      let high = middle
    endif
  endwhile
  " Past the end of a line, as the end of a linewise selection is, means its last character.
  if low && s:old[low][0] > a:line && s:old[low - 1][0] == a:line
    let low -= 1
  endif
  return get(s:new, low, [1, 1])
endfunction

function! s:Position(position) abort
  let [buffer, line, column, offset] = a:position[:3]
  return line && (!buffer || buffer == s:buffer) ? [buffer] + s:Moved(line, column) + [offset] : a:position
endfunction

function! s:Lists(Get) abort
  return map(range(1, a:Get({'nr': '$'}).nr), {_, nr ->
        \ a:Get({'nr': nr, 'items': 0, 'idx': 0, 'title': 0})})
endfunction

function! s:PutLists(Set, lists) abort
  for list in a:lists
    for item in filter(copy(list.items), {_, item -> item.bufnr == s:buffer && item.lnum})
      let [item.lnum, item.col] = s:Moved(item.lnum, item.col)
    endfor
    call a:Set([], 'r', list)
  endfor
endfunction

function! s:Visit(buffer, place) abort
  if bufnr() != a:buffer
    execute 'noautocmd keepalt keepjumps silent hide buffer' a:buffer
  endif
  call cursor(a:place)
endfunction

" A jump list can only be made by making the jumps again.
function! s:PutWindow() abort
  let [buffer, window] = [bufnr(), s:window]
  clearjumps
  for jump in window.jumps
    let place = [jump.lnum, jump.col + 1]
    call s:Visit(jump.bufnr, jump.bufnr == s:buffer ? call('s:Moved', place) : place)
    normal! m'
  endfor
  call s:Visit(buffer, buffer == s:buffer ? call('s:Moved', window.cursor) : window.cursor)
endfunction

function! s:Tidy() abort
  let old = getline(1, '$')
  let new = systemlist('respace 2> /dev/null', old + [''])
  if v:shell_error || new ==# old
    return
  endif
  let [s:buffer, s:old, s:new] = [bufnr(), s:Places(old), s:Places(new)]
  let marks = map(filter(getmarklist(s:buffer) + getmarklist(), {_, m -> m.mark =~# "'[a-zA-Z<>]"}),
        \ {_, m -> [m.mark, getpos(m.mark)]})
  let quickfix = s:Lists(function('getqflist'))
  let windows = map(getwininfo(), {_, w -> {
        \ 'id': w.winid, 'cursor': getcurpos(w.winid)[1:2], 'tags': gettagstack(w.winid),
        \ 'jumps': getjumplist(w.winnr, w.tabnr)[0], 'lists': s:Lists(function('getloclist', [w.winid]))}})

  call setline(1, new)
  silent call deletebufline('', len(new) + 1, '$')

  call s:PutLists(function('setqflist'), quickfix)
  for s:window in windows
    call win_execute(s:window.id, 'call s:PutWindow()')
    call s:PutLists(function('setloclist', [s:window.id]), s:window.lists)
    for tag in s:window.tags.items
      let tag.from = s:Position(tag.from)
    endfor
    call settagstack(s:window.id, {'items': s:window.tags.items})
    call settagstack(s:window.id, {'curidx': s:window.tags.curidx})
  endfor
  for [name, position] in marks
    call setpos(name, s:Position(position))
  endfor
endfunction

command! -bar Tidy call s:Tidy()
END
