# From the top of the checkout:
#   CGO_ENABLED=0 GOOS=linux go build -o coldcall ./cmd/coldcall
#   docker build -f examples/kubernetes/Dockerfile -t coldcall:jdk25 .
# The base image holds the JDK under test, and sets JAVA_HOME.
FROM eclipse-temurin:25-jdk
COPY coldcall /usr/local/bin/coldcall
USER 1000
ENV XDG_CACHE_HOME=/tmp/cache
ENTRYPOINT ["coldcall"]
