// Bet first: the figure that gives the answer stays away until the reader has chosen.
play.start("bet", (frame, { options, answer }, figure) => {
  const verdict = play.make("p", { role: "status", tabIndex: -1 });
  const buttons = options.map((option) => {
    const onclick = () => {
      for (const button of buttons) button.disabled = true;
      const result = option === answer ? "You win the bet." : `The answer is “${answer}”.`;
      verdict.textContent = `You chose “${option}”. ${result}`;
      verdict.focus();
      figure.classList.remove("print-only");
    };
    return play.make("button", { type: "button", onclick }, option);
  });
  frame.append(
    play.make("p", {}, play.make("strong", {}, "Place your bet.")),
    play.make("div", { className: "controls" }, ...buttons),
    verdict,
  );
});
