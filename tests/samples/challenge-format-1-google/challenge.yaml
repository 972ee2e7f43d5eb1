google: true
image: base
