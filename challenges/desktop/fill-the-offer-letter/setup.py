import docx

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
name, manager, payroll = dice.people(3)
first, final = (f"{thousands},500" for thousands in sorted(dice.sample(range(38, 70), 2)))
day = f"{dice.randrange(2, 28)} {dice.choice(['May', 'June', 'July'])}"
write(
    "mails.txt",
    f"From: {manager}\nWe are hiring {name}, from {day}, at {first}.\n\n"
    f"From: {payroll}\nThat is below the band, which starts at {final}.\n\n"
    f"From: {manager}\nThen make it {final}. The date stands.\n",
)
letter = docx.Document()
letter.add_paragraph("Dear [FULL NAME],")
offer = letter.add_paragraph("We are glad to offer you the post from [START], at a salary of ")
offer.add_run("[SALARY]").bold = True
offer.add_run(" a year.")
letter.sections[0].footer.paragraphs[0].text = "Private: for [FULL NAME] only"
letter.save("template.docx")
remember(fields={"FULL NAME": name, "START": day, "SALARY": final})
