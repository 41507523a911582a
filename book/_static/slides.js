Reveal.initialize({
  width: 1200,
  height: 760,
  center: false,
  hash: true,
  slideNumber: "c/t",
  transition: "none",
});
