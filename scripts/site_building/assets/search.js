// To the theme's search, the dashes of --level mean "without this word". And it ranks by how often
// words occur, so a flag or a public name that is spelt exactly as asked is moved to the top.
window.Worker = class extends Worker {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => {
      const pages = data.data?.items ?? [], first = (one, other) => this.rank(other) - this.rank(one);
      for (const parts of pages) {
        parts.sort(first);
        if (this.rank(parts[0])) parts[0].score = Math.max(parts[0].score, 1); // or it is folded away
      }
      pages.sort(([one], [other]) => first(one, other));
    });
  }

  rank({ location, text }) {
    const isName = location.startsWith("docs/api.html#") && location.endsWith(`.${this.query}`);
    const isFlag = this.query.startsWith("--") && text.replace(/<.*?>/g, "").includes(this.query);
    return isName || isFlag ? 1 : 0;
  }

  postMessage(message) {
    if (typeof message.data !== "string") return super.postMessage(message);
    this.query = message.data.trim().replace(/\(\)$/, "");
    return super.postMessage({ ...message, data: message.data.replace(/(^|\s)-+/g, "$1") });
  }
};
