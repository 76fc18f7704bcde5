#!/usr/bin/env bats
# The tarball's Job and Containerfile: on a real control plane on loopback, whose nodes are only records, and under runc.

# bats file_tags=right

load common

K8S=${KUBERNETES_HOME:-}/bin

teardown() {
  [[ -z ${SERVERS:-} ]] || { kill -KILL "${SERVERS[@]}" && wait; } 2>/dev/null
}

kubectl() {
  "$K8S/kubectl" --kubeconfig "$WORK/kubeconfig" --cache-dir "$WORK/cache" "$@"
}

serve() {
  "$K8S/$1" "${@:2}" >"$1.log" 2>&1 3>&- &
  SERVERS+=("$!")
}

# Stands in for every node's kubelet: it gives the API server the file logs/POD, or an empty log.
serve_logs() {
  mkdir logs
  python3 - "$KUBELET" >kubelet.log 2>&1 3>&- <<'PYTHON' &
import http.server, pathlib, ssl, sys
class Logs(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        log = pathlib.Path("logs", self.path.split("/")[3])
        self.send_response(200)
        self.end_headers()
        self.wfile.write(log.read_bytes() if log.exists() else b"")
server = http.server.HTTPServer(("127.0.0.1", int(sys.argv[1])), Logs)
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain("certs/apiserver.crt", "certs/apiserver.key")
server.socket = tls.wrap_socket(server.socket, server_side=True)
server.serve_forever()
PYTHON
  SERVERS+=("$!")
}

start_control_plane() {
  read -r api store peer KUBELET < <(python3 -c '
import socket
print(*(s.getsockname()[1] for s in [socket.create_server(("127.0.0.1", 0)) for _ in range(4)]))')
  openssl ecparam -name prime256v1 -genkey -noout -out accounts.key
  echo "$RANDOM$RANDOM$RANDOM,admin,1,system:masters" >tokens
  jq -n --arg server "https://127.0.0.1:$api" --arg ca "$WORK/certs/apiserver.crt" --arg token "$(cut -d, -f1 tokens)" '{
    clusters: [{name: "c", cluster: {server: $server, "certificate-authority": $ca}}], users: [{name: "u", user: {token: $token}}],
    contexts: [{name: "x", context: {cluster: "c", user: "u"}}], "current-context": "x"}' >kubeconfig
  serve etcd --data-dir etcd --unsafe-no-fsync --listen-peer-urls "http://127.0.0.1:$peer" \
    --{listen,advertise}-client-urls="http://127.0.0.1:$store"
  serve kube-apiserver --etcd-servers "http://127.0.0.1:$store" --{bind,advertise}-address=127.0.0.1 --secure-port "$api" \
    --endpoint-reconciler-type none --cert-dir certs --token-auth-file tokens --service-cluster-ip-range 192.0.2.0/24 \
    --service-account-{key,signing-key}-file=accounts.key --service-account-issuer test \
    --kubelet-preferred-address-types InternalIP --disable-admission-plugins ServiceAccount,TaintNodesByCondition
  eventually kubectl get namespace default 2>/dev/null
  serve_logs
  serve kube-controller-manager --kubeconfig kubeconfig --controllers job-controller --leader-elect=false --secure-port 0
  serve kube-scheduler --kubeconfig kubeconfig --leader-elect=false --secure-port 0
}

# Takes a name, a pool and its CPUs.
node() {
  jq -n --arg name "$1" --arg pool "$2" --arg cpu "$3" --argjson port "$KUBELET" '{apiVersion: "v1", kind: "Node",
    metadata: {name: $name, labels: {"kubernetes.io/hostname": $name, "kubernetes.io/os": "linux", "node.kubernetes.io/instance-type": $pool}},
    status: {allocatable: {cpu: $cpu, memory: "\($cpu)Gi", pods: "99"},
      addresses: [{type: "InternalIP", address: "127.0.0.1"}], daemonEndpoints: {kubeletEndpoint: {Port: $port}}}}'
}

# Prints the nodes that have pods, once there are that many.
placed() {
  kubectl get pods -l app.kubernetes.io/name=clockbench -o json |
    jq -er --argjson count "$1" '[.items[].spec.nodeName // empty] | select(length == $count) | sort | join(" ")'
}

# Builds the image on a base that is only mount points for this machine's /usr and /etc, and writes its runc bundle.
build_container() {
  mkdir -p base/{usr,etc,tmp,proc,sys,dev}
  cp -P /bin /lib /lib64 base
  local buildah=(buildah --root "$WORK/images" --runroot "$WORK/run" --storage-driver vfs) built
  printf 'FROM scratch\nCOPY base /\n' | "${buildah[@]}" bud --quiet --isolation chroot --tag base --file - .
  "${buildah[@]}" bud --quiet --isolation chroot --pull-never --build-arg BASE=localhost/base --tag built \
    --file "$UNPACKED/kubernetes/Containerfile" --ignorefile <(echo 'work.*') "$UNPACKED"
  built=$("${buildah[@]}" from --pull-never localhost/built)
  ROOT=$("${buildah[@]}" mount "$built")
  "${buildah[@]}" inspect "$built" | jq .OCIv1.config >image.json
  mkdir -m 777 volume
  runc spec
  mv config.json spec.json
}

# Runs a pod of the API server's as a kubelet would, and keeps its log. Takes its name, the CPU quota in microseconds a
# second, and more arguments.
pod() {
  kubectl get pod "$1" -o json >pod.json
  jq --arg root "$ROOT" --argjson quota "$2" --arg group "/clockbench-test-$$-$1" \
    --arg volume "$WORK/volume" --slurpfile image image.json --slurpfile manifest pod.json --args '
    $manifest[0].spec as $pod | $pod.containers[0] as $container | $pod.nodeName as $node
    | .process.env += [$container.env[] | .name + "=" + (.value // (.valueFrom.fieldRef.fieldPath
        | [scan("^\\w+|(?<=\\.)\\w+(?=\\[|$)|(?<=\\[.).*(?=.])")] as $path | $manifest[0] | getpath($path)))]
    | .root = {path: $root, readonly: $container.securityContext.readOnlyRootFilesystem}
    | .process += {terminal: false, capabilities: {}, noNewPrivileges: true,
        user: {uid: $pod.securityContext.runAsUser, gid: $pod.securityContext.runAsGroup},
        args: ($image[0].Entrypoint + ($container.args | map(sub("\\$\\(NODE_NAME\\)"; $node))) + $ARGS.positional)}
    | .mounts += [("/usr", "/etc") | {destination: ., source: ., type: "bind", options: ["rbind", "ro"]}]
    | .mounts += [$container.volumeMounts[] | {destination: .mountPath, source: $volume, type: "bind", options: ["bind"]}]
    | .hostname = "localhost" | .linux.cgroupsPath = $group
    | .linux.resources.cpu = if $quota > 0 then {quota: ($quota / 10), period: 100000} else {} end
    ' -- "${@:3}" <spec.json >config.json
  runc --root "$WORK/runc" run "$1" </dev/null >"logs/$1" 2>&1
}

# Gives a second pod the first one's log, as another run and with the given index.
copy_log() {
  sed -E "s/(Z-)[0-9a-f]{8}/\1$(cksum <<<"$2" | cut -c1-8)/; s/^Job \S+(.* is) 0/Job ${2%-*-*}\1 $3/" "logs/$1" >"logs/$2"
}

# Runs the manual's loop that starts with these words.
manuals_loop() {
  image=clockbench:test eval "$(sed -n "/^$1/,/^done/p" "$UNPACKED/docs/kubernetes.md")"
}

# Prints the names of a Job's pods, by index.
pods_of() {
  kubectl get pods -l "batch.kubernetes.io/job-name=${1#*/}" -o jsonpath='{.items[*].metadata.name}'
}

@test "the manual's Jobs get three nodes of each pool under the restricted level, and their logs are read whole or refused" {
  start_control_plane
  kubectl label namespace default pod-security.kubernetes.io/{enforce,warn}=restricted
  # Left to itself, the scheduler would put every pod on the large nodes.
  { node old-1 m5.large 64 && node old-2 m5.large 2 && node old-3 m5.large 2 && node other c5.large 64 &&
    node new-1 m7i.large 64 && node new-2 m7i.large 2 && node new-3 m7i.large 2; } | kubectl create -f -
  ln -s "$UNPACKED/kubernetes" .
  earlier=$(sed 's|IMAGE|clockbench:test|; s|POOL|c5.large|' kubernetes/job.yaml | kubectl create -o name -f -)
  run -0 manuals_loop "for pool"
  [[ $output != *Warning* ]]
  build_container
  eventually placed 7
  [[ $(placed 7) == "new-1 new-2 new-3 old-1 old-2 old-3 other" ]]
  run -1 kubectl create --warnings-as-errors --dry-run=server -f <(grep -v allowPrivilegeEscalation kubernetes/job.yaml)
  said 'would violate PodSecurity "restricted'
  [[ -f $ROOT/opt/clockbench/lib/libclockbench-preload.so ]]

  { read -r old_job && read -r new_job; } <jobs.txt
  read -ra old <<<"$(pods_of "$old_job")"
  read -ra new <<<"$(pods_of "$new_job")"
  for name in $(pods_of "$earlier"); do echo "clockbench: an earlier failure" >"logs/$name"; done
  pod "${old[0]}" 0 "${QUICK[@]}"
  pod "${old[1]}" 600000 "${QUICK[@]}"
  run -0 find volume -mindepth 1 ! -name jmh.lock ! -name "hsperfdata_*"
  [[ -z $output ]]
  run -1 grep "The results are in" "logs/${old[0]}"

  # The third pod never reports. Its fellows' logs show that by themselves.
  kubectl logs -l "batch.kubernetes.io/job-name=${old_job#*/}" --prefix --tail=-1 >short.log
  run -2 "$BIN/clockbench" check --require-vdso short.log
  said "lacks 1 of the 3 pods of Job ${old_job#*/} (index 2)"
  copy_log "${old[0]}" "${old[2]}" 2
  manuals_loop "for job"
  run -2 "$BIN/clockbench" check --require-vdso pools.log
  said "lacks 3 of the 3 pods of Job ${new_job#*/}"

  for index in 0 1 2; do copy_log "${old[0]}" "${new[index]}" "$index"; done
  manuals_loop "for job"
  run -0 "$BIN/clockbench" report pools.log --format csv --out read.csv
  [[ $(grep -c ',m5.large,.*,nanoTime,1,[0-9].*,vdso,.*,old-[123],' read.csv) -eq 6 ]]
  grep -q throttled read.csv
  git init --quiet --bare wiki.git
  run -0 "$BIN/clockbench" publish git --url wiki.git --page Pools/Clocks pools.log
  said "Published 6 runs"
  grep -v "${old[0]}.*,nanoTime," pools.log >cut.log
  for command in report "check --require-vdso" "publish git --url wiki.git --page P"; do
    # shellcheck disable=SC2086
    run -2 "$BIN/clockbench" $command cut.log
    said "cut.log, pod/${old[0]}/clockbench was cut short"
  done
}
