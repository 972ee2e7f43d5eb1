" Builds the session that case.json describes, runs :Tidy, and records the state before and after.
let s:case = json_decode(join(readfile('case.json')))
let s:records = {}

function s:List(Get)
  return map(range(1, a:Get({'nr': '$'}).nr), {_, nr ->
        \ a:Get({'nr': nr, 'items': 0, 'idx': 0, 'title': 0, 'context': 0})})
endfunction

function s:State()
  let state = {'text': getline(1, '$'), 'change number': changenr(), 'modified flag': &modified}
  for name in split('a b c A B < >')
    let state['mark ' .. name] = getpos("'" .. name)
  endfor
  let state['quickfix lists'] = s:List(function('getqflist'))
  let state['current quickfix list'] = getqflist({'nr': 0}).nr
  for id in s:windows
    let of = ' of window ' .. id
    let state['cursor' .. of] = [winbufnr(id)] + getcurpos(id)[1:3]
    let [tab, number] = win_id2tabwin(id)
    let state['jump list' .. of] = getjumplist(number, tab)
    let state['tag stack' .. of] = gettagstack(id)
    let state['location lists' .. of] = s:List(function('getloclist', [id]))
    let state['current location list' .. of] = getloclist(id, {'nr': 0}).nr
  endfor
  let state.registers = map(split('" 0 1 2 - a / .'), {_, name -> getreginfo(name)})
  let state['Visual mode'] = visualmode()
  let state['layout'] = [win_getid(), winnr('#'), tabpagenr('#'), winlayout(1), winlayout(2)]
  let state['alternate file'] = bufnr('#')
  let state['buffer list'] = map(getbufinfo({'buflisted': 1}), {_, buffer -> buffer.name})
  let state.options = execute('set')
  return state
endfunction

function s:Visit(place)
  if bufnr() != a:place[0]
    execute 'keepjumps hide buffer' a:place[0]
  endif
  call cursor(a:place[1:])
endfunction

function s:Build()
  split | tab split | tabprevious
  let s:windows = [win_getid(1, 2), win_getid(2, 1), win_getid(1, 1)]
  call s:Visit(s:case.visual[0])
  execute 'normal!' s:case.mode
  call cursor(s:case.visual[1][1:])
  execute "normal! \<Esc>"
  for [name, place] in items(s:case.marks)
    call setpos("'" .. name, place + [0])
  endfor
  for list in s:case.quickfix
    call setqflist([], ' ', list)
  endfor
  silent colder
  for [id, window] in map(copy(s:windows), {at, id -> [id, s:case.windows[at]]})
    call win_gotoid(id)
    clearjumps
    for place in window.jumps
      call s:Visit(place)
      normal! m'
    endfor
    call s:Visit(window.cursor)
    call settagstack(id, {'items': map(window.tags, {_, at -> {'tagname': 't', 'from': at + [0]}})})
    call settagstack(id, {'curidx': window.tag})
    for list in window.lists
      call setloclist(id, [], ' ', list)
    endfor
  endfor
  execute 'set' s:case.options
endfunction

edit text
badd other
call bufload(2)
" Something for . to repeat, and an earlier change for u to leave alone.
normal! ggI@
let &undolevels = &undolevels
normal! "ayw
let @/ = 'needle'
call s:Build()
silent! source /workspace/tidy.vim
let s:records.before = s:State()
try
  silent Tidy
catch
  " It may report that the formatter failed.
endtry
let s:records.after = s:State()
if s:records.after.text !=# s:records.before.text
  silent! normal! u
endif
let s:records.undone = getline(1, '$')
silent! normal! gg.
let s:records.repeated = getline(1)
call writefile([json_encode(s:records)], 'records.json')
qall!
