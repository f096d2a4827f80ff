FROM node:22-bookworm-slim
RUN mkdir /app /data && chown node /app /data
USER node
WORKDIR /app
COPY --chown=node . .
RUN node --input-type=module -e 'const build = await import("./bin/build.js"); await build.ensureCode(); await build.ensureWebApp();' \
  && rm -rf package-lock.json .next/cache ~/.npm
# Without the lock file, the app runs as it was built and never installs or builds again.
ENV DOCTUNE_HOME=/data
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["node", "bin/doctune.js"]
CMD ["serve", "--host", "0.0.0.0", "--port", "3000"]
