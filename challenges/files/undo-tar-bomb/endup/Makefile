all:
	cp -r pages/. assets public/
