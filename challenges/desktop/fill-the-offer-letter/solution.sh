fill() {
    gui press alt+f ctrl+a
    gui type "[$1]"
    gui press alt+p ctrl+a
    gui type "$2"
    gui press alt+l
}
soffice template.docx &>/dev/null &
gui await template.docx
gui press ctrl+h
gui await Replace
fill "FULL NAME" "$(grep -oP 'hiring \K[^,]+' mails.txt)"
fill START "$(grep -oP ', from \K[^,]+' mails.txt)"
fill SALARY "$(grep -oP 'make it \K[\d,]+' mails.txt)"
gui press Escape
gui await template.docx
gui press ctrl+shift+s
gui await 'Save as'
gui press ctrl+a
gui type $'offer.docx\n'
