-- Whether the warehouse has many corpora, and only small ones. Most of its blocks are then nearly empty.
select count(*) > 16 and max(tokens) < 1000000 as is_crowded
from coded.corpora
