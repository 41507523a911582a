Reveal.initialize({
  width: 1200,
  height: 760,
  center: false,
  controls: false,
  hash: true,
  slideNumber: "c/t",
  transition: "none",
});
