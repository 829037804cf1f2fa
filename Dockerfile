# The bundles are the same for every architecture, so they are built once, natively.
FROM --platform=$BUILDPLATFORM node:24-alpine3.23 AS build
# Bundling hides the npm packages from the final image, so the SBOM takes them from this stage.
ARG BUILDKIT_SBOM_SCAN_STAGE=true
WORKDIR /src
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build -- manager worker

FROM node:24-alpine3.23 AS node

# Node without npm and yarn. Workers render repositories with helm and kustomize.
FROM alpine:3.23
RUN apk add --no-cache libstdc++ helm kustomize && adduser -D -H -h /tmp -u 65532 deckhand
COPY --from=node /usr/local/bin/node /usr/local/bin/node
COPY --from=build /src/dist /app
# Bytecode is particular to an architecture.
RUN rm -r /app/worker/bytecode && node /app/worker/compile.js
USER 65532:65532
CMD ["node", "/app/manager/main.js"]
