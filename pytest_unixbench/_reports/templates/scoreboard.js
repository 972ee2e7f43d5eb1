function filterGrid() {
  const words = document.getElementById('grid-search').value.toLowerCase().split(/\s+/)
  const onlyDividing = document.getElementById('grid-divides')?.checked
  for (const line of document.querySelectorAll('#grid tbody tr')) {
    const text = `${line.cells[0].textContent} ${line.dataset.tags}`.toLowerCase()
    line.hidden = !words.every((word) => text.includes(word)) || (onlyDividing && !('divides' in line.dataset))
  }
}
document.querySelector('.toolbar')?.addEventListener('input', filterGrid)

// pytest-html pushes an unescaped address for each sort and filter, which traps the Back button
// and throws if the file's path is not ASCII.
history.pushState = (state, title, address) =>
  history.replaceState(state, title, address.slice(address.lastIndexOf('?')))

// Its table gives each row a video player, which takes most of the time to draw it.
document.getElementById('template_results-table__tbody').content.querySelector('.media').replaceChildren()

const drawTests = document.getElementById('draw-tests')
drawTests?.addEventListener('click', () => {
  drawTests.remove()
  document.getElementById('pytest-html').hidden = false
  drawResultsTable()
})
if (!drawTests) drawResultsTable()
