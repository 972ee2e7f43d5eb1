// Plays the recording of the attempt that the address names. Pauses are cut short.
const LONGEST_PAUSE = 0.8

function setUpReplay(element) {
  const frames = JSON.parse(element.dataset.frames)
  const [button, slider, clock] = element.querySelector('.player').children
  const screen = new Screen()
  let shown = 0, height = 1, timer = null

  function seek(count) {
    if (count < shown) { screen.reset(); shown = 0 }
    while (shown < count) screen.write(frames[shown++][1])
    height = Math.max(height, screen.height)
    screen.draw(element.querySelector('.screen'), height)
    slider.value = shown
    clock.textContent = `${(frames[shown - 1]?.[0] ?? 0).toFixed(1)} s`
  }

  function pause() { clearTimeout(timer); timer = null; button.textContent = 'Play' }

  function play() {
    let count = shown + 1
    while (count < frames.length && frames[count][0] - frames[shown][0] < 0.03) count++
    seek(count)
    if (shown === frames.length || !element.offsetParent) return pause()
    timer = setTimeout(play, 1000 * clamp(frames[shown][0] - frames[shown - 1][0], 0.03, LONGEST_PAUSE))
  }

  button.addEventListener('click', () => {
    if (timer) return pause()
    if (shown === frames.length) seek(0)
    button.textContent = 'Pause'
    play()
  })
  slider.addEventListener('input', () => { pause(); seek(Number(slider.value)) })
  slider.max = frames.length
  seek(frames.length)
}

function openAttempt() {
  const attempt = document.getElementById(location.hash.slice(1))
  if (!attempt?.matches('.attempt')) return
  attempt.focus()
  const replay = attempt.querySelector('.replay:has(.screen:empty)')
  if (replay) setUpReplay(replay)
}

addEventListener('hashchange', openAttempt)
addEventListener('keydown', (event) => {
  if (event.key === 'Escape') document.querySelector('.attempt:target .back')?.click()
})
openAttempt()
