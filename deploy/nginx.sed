# Makes room for Spit's 20,000 sockets, which take two connections each and may all fall to one worker.
# Only the main file can say so: sed -i -f deploy/nginx.sed /etc/nginx/nginx.conf
s/worker_connections [0-9]*/worker_connections 50000/
/^worker_rlimit_nofile/d
/^events/i worker_rlimit_nofile 50000;
