export default { test: { include: ["web/**/*.test.ts"] } };
